//! The showcase in `assets/`, played as a person would play it.

mod player;
mod soak;
mod text;

use std::cell::Cell;
use std::rc::Rc;

use footlight::project::Folders;
use footlight::{Accessibility, FileError, ProjectPath, Source, Vec2, Wake};
use footlight_prototype::WithHostFonts;
use footlight_tools::{Project, check, gather};

use self::player::{Device, Player};
use self::text::SIZES;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

fn assets() -> impl Source {
    WithHostFonts(Folders::open([ASSETS]).unwrap())
}

fn showcase(size: Vec2, device: Device) -> Player {
    Player::open(assets(), size, device)
}

/// Small, since pictures are rasterised as they come into view.
fn small_showcase(device: Device) -> Player {
    showcase(Vec2::new(640.0, 360.0), device)
}

fn change_settings(player: &mut Player, controls: &[&str]) {
    player.go("title-settings", "settings");
    controls.iter().for_each(|control| player.choose(control));
    player.go("done", "title");
}

#[test]
fn every_device_delivers_a_letter() {
    for device in [Device::Mouse, Device::Touch, Device::Keyboard, Device::Gamepad] {
        let mut player = small_showcase(device);
        player.go("play", "loading");
        player.wait_for("map");
        player.choose("observatory");

        player.go("open-bag", "bag");
        player.choose("slot-1");
        player.choose("slot-4");
        assert_eq!([player.value("bag[1]"), player.value("bag[4]")], ["empty", "wrench"], "{device:?}");
        if player.pointer().is_some() {
            player.drag("slot-10", "slot-2");
            assert_eq!([player.value("bag[10]"), player.value("bag[2]")], ["compass", "peach"], "{device:?}");
        }
        player.back("bag-back", "map");

        player.go("cast-off", "flight");
        let bars = |player: &Player| ["hull", "fuel"].map(|bar| player.ui.value(player.get(bar)).unwrap());
        for (control, after) in [("storm", ["60", "75"]), ("steam", ["60", "50"]), ("hand-4", ["100", "50"])] {
            player.choose(control);
            player.wait_for_stillness();
            assert_eq!(bars(&player), after, "{device:?} on #{control}");
        }
        player.go("flight-settings", "settings");
        player.choose("chinese");
        player.back("done", "flight");
        assert_eq!(player.ui.text(player.get("deliver")).unwrap(), "投递", "{device:?}");
        player.go("steam", "flight");
        player.go("deliver", "delivered");
        assert_eq!(player.value("stars").as_f64(), Some(230.0), "{device:?}");
        player.go("carry-on", "map");
        player.back("map-back", "title");

        let mut sounds = player.sounds();
        sounds.sort();
        sounds.dedup();
        assert_eq!(sounds, ["back", "confirm", "fanfare", "tap", "thunder", "whoosh"], "{device:?}");
        assert_eq!(player.ui.take_diagnostics(), [], "{device:?}");
    }
}

/// Visits every screen, with every isle and item chosen, and calls `look` each time.
fn tour(player: &mut Player, mut look: impl FnMut(&mut Player)) {
    let mut choose = |player: &mut Player, id: &str, screen: &str| {
        player.go(id, screen);
        look(player);
    };
    choose(player, "title-settings", "settings");
    choose(player, "done", "title");
    choose(player, "play", "loading");
    player.wait_for("map");
    for isle in ["mill", "beacon", "observatory", "garden"] {
        choose(player, isle, "map");
    }
    choose(player, "open-bag", "bag");
    for slot in 0..11 {
        // Picked up, and put back.
        choose(player, &format!("slot-{slot}"), "bag");
        player.choose(&format!("slot-{slot}"));
    }
    player.go("bag-back", "map");
    for control in ["cast-off", "hand-1", "storm", "steam", "steam"] {
        choose(player, control, "flight");
    }
    choose(player, "deliver", "delivered");
}

#[test]
fn no_text_is_clipped_or_overlaps() {
    for size in SIZES.into_iter().chain([Vec2::new(390.0, 844.0)]) {
        for language in ["english", "chinese"] {
            let mut player = showcase(size, Device::Keyboard);
            change_settings(&mut player, &[language]);
            tour(&mut player, |player| assert_eq!(text::faults(player), [""; 0], "in {language} at {size}"));
            assert_eq!(player.ui.take_diagnostics(), []);
        }
    }
}

#[test]
fn clipped_and_overlapping_text_would_be_found() {
    for (selector, property, value, fault) in [
        ("#play", "width", "4rem", r#""Start the round" is clipped"#),
        ("#title .menu", "left", "-4rem", r#""Every letter finds its island." is clipped"#),
        ("#title footer", "bottom", "-9rem", r#""Choose" is clipped"#),
        ("#title span + kbd", "margin-left", "-2.5rem", r#""Esc" overlaps"#),
        ("#play .icon", "margin", "0 11rem 0 -9rem", r#""Start the round" overlaps"#),
    ] {
        let mut player = small_showcase(Device::Mouse);
        player.ui.set_style(player.all(selector)[0], property, value).unwrap();
        let faults = text::faults(&mut player);
        assert!(faults.iter().any(|found| found == fault), "{fault} is not among {faults:?}");
    }
}

#[test]
fn every_screen_comes_to_rest() {
    let mut player = small_showcase(Device::Keyboard);
    assert_eq!(player.ui.next_wake(), Wake::Never);
    tour(&mut player, |player| {
        if player.top() != "loading" {
            player.wait_for_stillness();
        }
    });
}

#[test]
fn the_settings_reach_the_runtime_and_show_its_state() {
    let mut player = small_showcase(Device::Mouse);
    player.ui.set_accessibility(Accessibility { reduce_motion: true, reduce_flash: false });
    change_settings(&mut player, &["reduce-motion", "reduce-flash", "mute", "volume"]);
    assert_eq!(player.ui.accessibility(), Accessibility { reduce_motion: false, reduce_flash: true });
    assert_eq!(player.ui.model_value("footlight", "muted").unwrap(), true);
    assert_eq!(player.ui.model_value("footlight", "volume").unwrap(), 0.5);
}

/// Names each effect, animation and flash that is on the screen.
fn commotion(player: &mut Player) -> Vec<String> {
    let mut seen = Vec::from_iter(player.ui.render_transition().map(|transition| format!("{:?}", transition.effect)));
    for element in player.all("*") {
        let animation = player.style(element, "animation");
        let names = ["arrive", "leave", "fill", "surge", "flash"];
        if animation != "none" {
            seen.push(names.into_iter().find(|name| animation.contains(name)).map_or(animation, String::from));
        }
        if player.style(element, "transition") != "none" {
            seen.push("transition".into());
        }
    }
    for flash in [".confirming", "#burst"] {
        if player.all(flash).into_iter().any(|element| text::is_displayed(player, element)) {
            seen.push(flash.into());
        }
    }
    seen
}

#[test]
fn reduced_motion_and_flash_each_leave_out_their_own() {
    let seen_with = |settings: &[&str]| {
        let mut player = small_showcase(Device::Mouse);
        change_settings(&mut player, settings);
        player.watch = commotion;
        tour(&mut player, |_| {});
        Vec::from_iter(player.seen).join(" ")
    };
    let (effects, moves) = ("DiagonalStickerWipe HalftoneDotReveal StarPetalReveal", "leave surge transition");
    assert_eq!(seen_with(&[]), format!("#burst .confirming {effects} arrive fill flash {moves}"));
    assert_eq!(seen_with(&["reduce-flash"]), format!("Fade arrive fill {moves}"));
    assert_eq!(seen_with(&["reduce-motion"]), "Fade");
}

#[test]
fn hover_focus_and_selection_keep_one_still_outline_under_every_setting() {
    let mut outlines = Vec::new();
    for (reduce_motion, reduce_flash) in [(false, false), (true, false), (false, true)] {
        let mut player = small_showcase(Device::Mouse);
        player.ui.set_accessibility(Accessibility { reduce_motion, reduce_flash });
        let button = player.get("title-settings");
        assert_eq!(player.style(button, "box-shadow"), "none");
        for (hover, focus, selected) in [(true, false, false), (false, true, false), (false, false, true)] {
            player.ui.set_pseudo_class(button, "hover", hover).unwrap();
            player.ui.set_pseudo_class(button, "focus-visible", focus).unwrap();
            player.ui.set_class(button, "selected", selected).unwrap();
            let shadow = player.style(button, "box-shadow");
            let lengths = shadow.split([' ', ',']).filter(|word| word.ends_with("px") || word.ends_with("rem"));
            outlines.push(Vec::from_iter(lengths).join(" "));
        }
    }
    outlines.dedup();
    assert!(matches!(&outlines[..], [only] if !only.is_empty()), "{outlines:?}");
}

#[test]
fn the_chinese_font_is_read_only_once_chinese_is_chosen() {
    struct Watched<S>(S, Rc<Cell<u32>>);
    impl<S: Source> Source for Watched<S> {
        fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
            self.1.update(|reads| reads + u32::from(path.as_str().contains("NotoSansSC")));
            self.0.read(path)
        }
    }
    let reads = Rc::new(Cell::new(0));
    let mut player = Player::open(Watched(assets(), reads.clone()), Vec2::new(640.0, 360.0), Device::Mouse);
    tour(&mut player, |_| {});
    player.go("carry-on", "map");
    player.go("map-settings", "settings");
    assert_eq!(reads.get(), 0);
    player.choose("chinese");
    assert_eq!(reads.get(), 1);
}

#[test]
fn it_passes_the_check_and_cooks_with_all_its_art() {
    let files: Vec<String> = assets().list().unwrap().iter().map(|path| path.as_str().into()).collect();
    let project = Project::new(assets(), files.clone());
    assert_eq!(check(&project, &[], &mut |_, _, _| {}).report.to_text(""), "");

    let cooked = gather(&project, None, true, &mut |_, _, _| {});
    assert_eq!(cooked.report.to_text(""), "");
    let is_played = |path: &&String| !path.starts_with("fonts/") && !path.starts_with("tests/");
    let packed = Vec::from_iter(cooked.manifest.files.iter().map(|path| path.as_str()));
    assert_eq!(packed, Vec::from_iter(files.iter().filter(is_played)));
}
