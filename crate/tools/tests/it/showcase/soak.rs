//! Random input, edits and reloads. `FOOTLIGHT_SOAK_FRAMES` sets how long it goes on.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use fastrand::Rng;
use footlight::{
    Button, FileError, GamepadButton, Input, Key, Modifiers, ProjectPath, Severity, Source, Vec2, WheelDelta,
};

use super::assets;
use super::player::{Device, Player};
use crate::counting::live_bytes;

/// The showcase's files, each with a harmless edit at its start.
#[derive(Clone, Default)]
struct Edited(Rc<RefCell<HashMap<ProjectPath, &'static str>>>);

impl Source for Edited {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let text = assets().read(path)?;
        let edit = self.0.borrow().get(&path).copied().unwrap_or_default();
        Ok([edit.as_bytes(), &text].concat())
    }

    fn list(&self) -> Option<Vec<ProjectPath>> {
        assets().list()
    }
}

fn edit(player: &mut Player, project: &Edited, random: &mut Rng) {
    let mut files = project.list().unwrap();
    files.sort_by_key(|file| file.as_str());
    let kind = random.choice(["rml", "rcss", "rcss", "json", "svg"]).unwrap();
    files.retain(|file| file.has_extension(kind));
    let file = random.choice(files).unwrap();
    let edits = match kind {
        "rcss" => ["", "button { padding-left: 3dp }", "* { letter-spacing: 1px }"],
        "json" => ["", "\n", " "],
        _ => ["", "\n", "<!-- A note -->\n"],
    };
    project.0.borrow_mut().insert(file, random.choice(edits).unwrap());
    player.prototype.files_changed(&mut player.ui, &[file], None).unwrap();
}

fn act(player: &mut Player, project: &Edited, random: &mut Rng) {
    let (position, modifiers) = (Vec2::new(random.f32(), random.f32()) * player.ui.size(), Modifiers::empty());
    let key =
        random.choice([Key::Tab, Key::Enter, Key::Escape, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight]).unwrap();
    let button = random.choice([GamepadButton::A, GamepadButton::B, GamepadButton::Up, GamepadButton::Right]).unwrap();
    let mut inputs = Vec::new();
    match random.u8(..100) {
        0..25 => {
            let mut controls = player.all("button, input");
            controls.retain(|&control| player.ui.is_displayed(control).unwrap());
            let middle = random.choice(controls).map_or(position, |it| player.ui.element_box(it).unwrap().center());
            inputs = vec![Input::mouse_down(middle, Button::Left), Input::mouse_up(middle, Button::Left)];
        }
        25..45 => inputs.push(Input::mouse_move(position)),
        45..50 => inputs.push(Input::mouse_down(position, Button::Left)),
        50..55 => inputs.push(Input::mouse_up(position, Button::Left)),
        55..58 => inputs.push(Input::Wheel { position, delta: WheelDelta::Lines(Vec2::Y), modifiers }),
        58..70 => inputs = vec![Input::key_down(key), Input::key_up(key)],
        70..76 => inputs.extend([true, false].map(|pressed| Input::GamepadButton { button, pressed })),
        76 => inputs = vec![Input::Text("é字".into()), Input::WindowBlur],
        77..80 => edit(player, project, random),
        80 if random.u8(..4) == 0 => {
            player.ui.set_size(Vec2::new(320.0, random.choice([180.0, 480.0]).unwrap())).unwrap()
        }
        81 if random.u8(..4) == 0 => {
            player.ui.reload(player.document).unwrap();
            // That rolls a timeline back, and nothing else leads on from this screen.
            if player.top() == "loading" {
                player.ui.reset_to_screen(player.document, "title").unwrap();
            }
        }
        _ => {}
    }
    let time = player.ui.presentation_time();
    inputs.into_iter().for_each(|input| _ = player.ui.input(input, time));
}

#[test]
fn an_edit_of_markup_during_a_timeline_does_not_strand_its_flow() {
    let project = Edited::default();
    let mut player = Player::open(project.clone(), Vec2::new(320.0, 180.0), Device::Keyboard);
    player.go("play", "loading");
    player.wait_until(|player| player.ui.is_transitioning(player.document).unwrap());
    let file = ProjectPath::new("showcase.rml").unwrap();
    project.0.borrow_mut().insert(file, "\n");
    player.prototype.files_changed(&mut player.ui, &[file], None).unwrap();
    player.wait_for("map");
}

#[test]
fn random_input_edits_and_reloads_give_no_error_and_keep_memory_flat() {
    let frames = std::env::var("FOOTLIGHT_SOAK_FRAMES").map_or(600, |frames| frames.parse().unwrap());
    let (project, mut random) = (Edited::default(), Rng::with_seed(1));
    let mut player = Player::open(project.clone(), Vec2::new(320.0, 180.0), Device::Mouse);
    let (mut peaks, mut screens) = ([0; 4], [const { BTreeSet::new() }; 4]);
    for frame in 0..frames {
        act(&mut player, &project, &mut random);
        player.frame();
        player.document = player.prototype.shown(&player.ui)[0].1;
        player.ui.display_list_mut().mark_uploaded();
        player.sounds();
        screens[frame * 4 / frames].extend(player.stack());
        let errors = player.ui.take_diagnostics().into_iter().filter(|found| found.severity == Severity::Error);
        assert_eq!(Vec::from_iter(errors), [], "frame {frame}");
        // The atlas fills up to its budget by design.
        let atlas = &player.ui.display_list().atlas;
        let pages = atlas.pages().iter().filter_map(|page| page.texels());
        let texels: usize = pages.chain(atlas.tiles().iter().map(|tile| tile.texels())).map(|it| it.bytes.len()).sum();
        let peak = &mut peaks[frame * 4 / frames];
        *peak = (live_bytes() - texels as isize).max(*peak);
    }
    println!("{frames} frames; in each quarter, the screens {screens:?} and the peak bytes {peaks:?}");
    // A short run is still meeting screens and fonts for the first time. A long one must not be stuck on one.
    let (counted, slack) = if frames < 10_000 { (&screens[..], 8 << 20) } else { (&screens[3..], 1 << 20) };
    assert!(BTreeSet::from_iter(counted.iter().flatten()).len() > 3, "{screens:?}");
    assert!(peaks[3] < peaks[0].max(peaks[1]) + slack, "{peaks:?}");
}
