//! The real window, on Vulkan, on a virtual display of its own that `xdotool` works.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{COMMAND, folder};

const PATIENCE: Duration = Duration::from_secs(120);
/// Long enough for a window that ought to be drawing to draw.
const A_WHILE: Duration = Duration::from_millis(700);
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

const PAGE: &str = "<rml><head><link type='text/rcss' href='page.rcss'/></head><body>
    <div id='first'/>
    <div id='second'/>
</body></rml>";
const SETTINGS: &str = r##"{"version": 1, "documents": {"page.rml": {"screens": {"first": "visible", "second": "hidden"}}},
    "flows": [{"on": "click", "at": "#first", "do": {"push": "second", "timeline": "slide"}}]}"##;
const STYLE: &str = "div { display: block; width: 100dp; height: 50dp; }
    #first { background-color: #f00; } #first.leaving { background-color: #fff; } #second { background-color: #0f0; }";

/// Ends a process of the test's with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    viewer: Process,
    _server: Process,
    display: String,
    folder: PathBuf,
}

impl Desktop {
    fn view(name: &str, scale: &str, files: &[(&str, &str)]) -> Self {
        let folder = folder(name);
        files.iter().for_each(|(name, content)| fs::write(folder.join("project").join(name), content).unwrap());
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 640x360x24 -fbdir".split(' '))
            .arg(&folder);
        let log = |name| fs::File::create(folder.join(name)).unwrap();
        server.stderr(log("server"));
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("Xvfb is not installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start");
        let display = format!(":{}", number.unwrap());

        let mut viewer = Command::new(COMMAND);
        viewer.current_dir(&folder).args(["view", "project", "--backend", "vulkan", "--render-stats"]);
        viewer.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", scale).env_remove("XMODIFIERS");
        let viewer = Process(viewer.stdout(log("stats")).stderr(log("messages")).spawn().unwrap());
        let mut desktop = Self { viewer, _server: server, display, folder };
        desktop.wait_for("a frame", |desktop| !desktop.frames().is_empty());
        desktop.xdotool("search --name Footlight windowsize 600 300 windowfocus --sync");
        desktop
    }

    fn run(&self, program: &str, arguments: &str) -> String {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("can't run {program}: {error}"));
        assert!(output.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn xdotool(&self, arguments: &str) -> String {
        self.run("xdotool", arguments)
    }

    /// Does what a window manager would: there is none here.
    fn set_minimised(&self, is_minimised: bool) {
        let window = self.xdotool("search --name Footlight");
        let window = window.trim();
        if is_minimised {
            self.run("xprop", &format!("-id {window} -f _NET_WM_STATE 32a -set _NET_WM_STATE _NET_WM_STATE_HIDDEN"));
            self.xdotool(&format!("windowunmap --sync {window}"));
        } else {
            self.run("xprop", &format!("-id {window} -remove _NET_WM_STATE"));
            self.xdotool(&format!("windowmap --sync {window}"));
        }
    }

    /// From the screen's memory, which Xvfb keeps in an XWD file.
    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let screen = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(screen.as_chunks().0[index]) as usize;
        let (header, bytes_per_row, colours) = (field(0), field(12), field(19));
        let start = header + colours * 12 + y * bytes_per_row + x * 4;
        [screen[start + 2], screen[start + 1], screen[start]]
    }

    fn frames(&self) -> Vec<Value> {
        let printed = fs::read_to_string(self.folder.join("stats")).unwrap();
        printed.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(|line| line.parse().unwrap()).collect()
    }

    fn messages(&self) -> String {
        fs::read_to_string(self.folder.join("messages")).unwrap()
    }

    /// How often the window's thread has blocked, or been made to give way.
    fn context_switches(&self) -> Vec<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.viewer.0.id())).unwrap();
        status
            .lines()
            .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
            .map(Into::into)
            .collect()
    }

    fn wait_for(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_there(self) {
            let is_running = self.viewer.0.try_wait().unwrap().is_none();
            assert!(is_running && start.elapsed() < PATIENCE, "{what} never came:\n{}", self.messages());
            sleep(Duration::from_millis(20));
        }
    }

    fn wait_for_pixel(&mut self, x: usize, y: usize, colour: [u8; 3]) {
        self.wait_for(&format!("{colour:?} at {x}, {y}"), |desktop| desktop.pixel(x, y) == colour);
    }

    fn wait_for_sleep(&mut self) {
        self.wait_for("sleep", |desktop| {
            let before = desktop.context_switches();
            sleep(A_WHILE);
            before[0].contains("sleeping") && before == desktop.context_switches()
        });
    }

    fn save(&self, name: &str, content: &str) {
        fs::write(self.folder.join("draft"), content).unwrap();
        fs::rename(self.folder.join("draft"), self.folder.join("project").join(name)).unwrap();
    }
}

#[test]
fn a_click_plays_a_transition_and_a_saved_file_shows_on_the_same_screen() {
    let motion = json!({"format": "UiMotion", "version": 1, "timelines": {"slide": {"duration": 2, "tracks": [
        {"at": 0, "action": "class", "target": "$source", "name": "leaving"},
        {"at": 1.9, "action": "display", "target": "$source", "value": "none"},
        {"at": 1.9, "action": "display", "target": "$target", "value": "block"},
    ]}}});
    let motion = motion.to_string();
    let files =
        [("page.rml", PAGE), ("page.rcss", STYLE), ("page.uimotion.json", &motion), ("footlight.json", SETTINGS)];
    let mut desktop = Desktop::view("transition", "2", &files);
    desktop.wait_for_pixel(199, 99, RED);
    assert_eq!([desktop.pixel(200, 99), desktop.pixel(199, 100)], [BLACK; 2], "a dp is not the monitor's two pixels");
    assert_eq!(desktop.frames()[0]["drawCalls"], 1);
    assert!(desktop.messages().contains("drawing with vulkan"));

    desktop.xdotool("mousemove 150 80 click 1");
    desktop.wait_for_pixel(150, 80, WHITE);
    desktop.wait_for_pixel(150, 80, GREEN);
    desktop.wait_for_sleep();

    desktop.save("page.rcss", &STYLE.replace("#0f0", "#00f"));
    desktop.wait_for_pixel(150, 80, BLUE);
    fs::remove_file(desktop.folder.join("project/page.rml")).unwrap();
    desktop.wait_for("a complaint", |desktop| desktop.messages().contains("not reloaded"));
    assert_eq!(desktop.pixel(150, 80), BLUE);
    desktop.save("page.rml", &PAGE.replace("second", "third"));
    // The top screen is gone, and the one under it keeps the class that the timeline gave it.
    desktop.wait_for_pixel(150, 80, WHITE);
    desktop.wait_for_sleep();
}

#[test]
fn keys_type_use_the_clipboard_and_show_the_statistics() {
    let page = "<rml><head><style>
        body { font-family: Open Sans; }
        input { display: block; width: 100px; height: 50px; background-color: #f00; }
        input[value='Ab Ab '] { background-color: #0f0; }
    </style></head><body><input type='text'/></body></rml>";
    let mut desktop = Desktop::view("typing", "1", &[("page.rml", page)]);
    desktop.wait_for_pixel(95, 45, RED);
    desktop.xdotool(
        "mousemove 50 25 click 1 key shift+a b z BackSpace space ctrl+a ctrl+x ctrl+v ctrl+v z shift+Left shift+Delete",
    );
    desktop.wait_for_pixel(95, 45, GREEN);

    desktop.xdotool("key F3");
    desktop.wait_for("the overlay", |desktop| desktop.frames().iter().any(|frame| frame["quads"].as_u64() > Some(100)));
}

#[test]
fn a_minimised_window_sleeps_and_its_clock_stops() {
    let page = "<rml><head><style>
        @keyframes grow { from { width: 10px; } to { width: 500px; } }
        body { height: 10px; background-color: #f00; animation: 1s infinite grow; }
    </style></head><body/></rml>";
    let mut desktop = Desktop::view("minimised", "1", &[("page.rml", page)]);
    desktop.wait_for("an animation", |desktop| desktop.frames().len() > 5);
    desktop.set_minimised(true);
    desktop.wait_for_sleep();

    let before = desktop.frames().len();
    desktop.set_minimised(false);
    desktop.wait_for("the rest of the animation", |desktop| desktop.frames().len() > before + 5);
    let times: Vec<_> = desktop.frames().iter().map(|frame| frame["presentationTime"].as_f64().unwrap()).collect();
    assert_eq!(times[before], times[before - 1]);
    assert!(times[before + 5] > times[before]);
}

#[test]
fn without_an_adapter_both_commands_say_so() {
    let desktop = Desktop::view("no-adapter", "1", &[]);
    for arguments in [&["view", "project"][..], &["capture", "--out", "out", "any.json"]] {
        let mut command = Command::new(COMMAND);
        command.current_dir(&desktop.folder).args(arguments).env("DISPLAY", &desktop.display);
        let output =
            command.envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "none.json"))).output().unwrap();
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && printed.contains("no graphics adapter was found"), "{printed}");
    }
}
