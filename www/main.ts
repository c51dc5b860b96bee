// The previewer. Each part plugs into one workbench; their order here is that of their tabs and tools.

import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/stage.css";
import "./styles/panels.css";
import { addEditor } from "./editor/pane.js";
import { addInspector } from "./inspector/index.js";
import { addMotion } from "./motion/index.js";
import { addData } from "./panels/data.js";
import { addFiles } from "./panels/files.js";
import { addLog } from "./panels/log.js";
import { addProblems } from "./panels/problems.js";
import { addStandIn } from "./panels/stand-in.js";
import { addOpening } from "./project/opening.js";
import { addRecorder } from "./recorder/index.js";
import { addWindowControls } from "./shell/window.js";
import { addContactSheet } from "./stage/contact-sheet.js";
import { Stage } from "./stage/stage.js";
import { addToolbar } from "./stage/toolbar.js";
import { Workbench } from "./workbench.js";

const bench = new Workbench();
document.body.append(bench.layout.root);
// The project comes first, so that it is closed before the rest hear of an address in another one.
addOpening(bench);
const stage = new Stage(bench);
addToolbar(bench, stage);
for (const add of [addContactSheet, addFiles, addEditor]) add(bench);
for (const add of [addStandIn, addData, addInspector, addProblems, addLog, addMotion]) add(bench);
addRecorder(bench, stage);
addWindowControls(bench);

const showTitle = () => {
  const path = bench.view.value.contactSheet ? "" : bench.preview.value?.path;
  document.title = [path?.split("/").at(-1), bench.workspace.value?.name, "Footlight"].filter(Boolean).join(" · ");
};
for (const signal of [bench.workspace, bench.preview]) signal.watch(showTitle);
