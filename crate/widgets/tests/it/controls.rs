//! The sizes, classes and parts of form controls.

use footlight_project::Atom;
use footlight_style::TabIndex;
use footlight_widgets::{set_value, value};

use crate::Page;

const SLIDER: &str = "input { width: 150px; height: 30px; } sliderbar { width: 10px; height: 20px; }";
const PROGRESS: &str = "slidertrack sliderprogress";

#[test]
fn each_control_has_its_own_size() {
    for (markup, size) in [
        ("<input/>", [300.0, 19.0]),
        ("<input type='password' size='5' style='line-height: 20.7px'/>", [75.0, 21.0]),
        ("<input style='letter-spacing: 3px'/>", [360.0, 19.0]),
        ("<input type='checkbox'/>", [16.0, 16.0]),
        ("<input type='radio' style='width: 40px'/>", [40.0, 40.0]),
        ("<input type='range'/>", [256.0, 16.0]),
        ("<input type='range' orientation='vertical'/>", [16.0, 256.0]),
        ("<input type='submit'/>", [800.0, 0.0]),
        ("<textarea cols='5' rows='3'/>", [75.0, 57.0]),
        ("<select/>", [128.0, 16.0]),
        ("<progress/>", [256.0, 16.0]),
    ] {
        assert_eq!(Page::new("", markup).size(), size, "{markup}");
    }
}

#[test]
fn an_inputs_type_is_a_class_and_its_state_a_pseudo_class() {
    let mut page =
        Page::new("input.checkbox:checked:disabled { width: 9px; }", "<input type='range' class='own' checked/>");
    page.set_attribute("type", "checkbox");
    page.set_attribute("disabled", "");
    assert_eq!((page.size(), page.dom.parts(page.subject())), ([9.0, 9.0], &[][..]));
    page.set_attribute("type", "unheard-of");
    assert_eq!(page.dom.get(page.subject()).unwrap().classes(), [Atom::new("own"), Atom::TEXT]);
}

#[test]
fn a_text_field_follows_its_font() {
    let mut page = Page::new(".tall { line-height: 30px; }", "<input/>");
    page.set_attribute("class", "tall");
    assert_eq!(page.size(), [300.0, 30.0]);
}

#[test]
fn a_range_value_is_on_a_step_and_within_its_bounds() {
    for (attributes, expected, bar) in [
        ("value='30'", "30", 42),
        ("min='10' max='20'", "10", 0),
        ("min='10' max='20' step='4' value='20'", "20", 140),
        ("max='10' step='4' value='5'", "4", 56),
        ("min='10' max='0' value='3'", "3", 98),
        ("min='10' max='10' value='10'", "10", 0),
        ("step='0' value='33.3'", "33", 46),
        ("max='1' step='0.1' value='0.9'", "0.9", 126),
        ("max='NaN' value='1e99'", "0", 0),
    ] {
        let page = Page::new(SLIDER, &format!("<input type='range' {attributes}/>"));
        assert_eq!(value(&page.dom, page.subject()).unwrap(), expected, "{attributes}");
        assert_eq!(page.part_box("sliderbar"), Some([bar, 0, 10, 20]), "{attributes}");
    }
}

#[test]
fn a_ranges_parts_ignore_its_padding_and_its_progress_overshoots() {
    let rcss = "input { padding: 4px; border: 2px red; } sliderbar { margin: 3px 2px 0 -4px; padding: 1px; }
        slidertrack { height: 6px; margin: 7px 5px 0 9px; padding: 2px; } sliderprogress { height: 3px; margin: 1px 3px; }";
    let page = Page::new(&format!("{SLIDER} {rcss}"), "<input type='range' value='30'/>");
    assert_eq!(page.part_box("slidertrack"), Some([9, 7, 136, 10]));
    assert_eq!(page.part_box("sliderbar"), Some([44, 3, 12, 22]));
    assert_eq!(page.part_box(PROGRESS), Some([14, 10, 44, 3]));
}

#[test]
fn an_arrow_needs_a_height_and_the_track_fills_a_horizontal_rail() {
    let arrows = "sliderarrowdec { width: 10px; } sliderarrowinc { width: 5px; height: 5px; margin: 3px; }";
    let page = Page::new(&format!("{SLIDER} {arrows}"), "<input type='range' value='30'/>");
    assert_eq!(page.part_box("sliderarrowdec"), None);
    assert_eq!(page.part_box("slidertrack"), Some([0, 0, 139, 30]));
    assert_eq!(page.part_box("sliderarrowinc"), Some([142, 3, 5, 5]));
}

#[test]
fn a_vertical_range_runs_from_the_top_and_keeps_its_bars_margins() {
    let rcss = "input { width: 30px; height: 150px; } slidertrack { padding: 11px 0 17px; }
        sliderbar { width: 8px; height: 20px; margin: 9px 0 15px; }";
    let mut page = Page::new(rcss, "<input type='range' orientation='vertical'/>");
    assert_eq!(page.part_box("sliderbar"), Some([0, 20, 8, 20]));

    let input = page.subject();
    set_value(&mut page.dom, input, "100").unwrap();
    page.update();
    assert_eq!([page.part_box("sliderbar"), page.part_box(PROGRESS)], [Some([0, 98, 8, 20]), Some([0, 11, 30, 98])]);
    assert!(page.layout.changes().iter().all(|&(node, _)| page.dom.get(node).unwrap().is_part()));
}

#[test]
fn built_in_rules_beat_sheets_and_lose_to_inline_style() {
    let mut page = Page::new("#a { tab-index: none; }", "<input id='a'/>");
    assert_eq!(page.dom.style(page.subject()).input.tab_index, TabIndex::Auto);
    page.set_attribute("style", "tab-index: none");
    assert_eq!(page.dom.style(page.subject()).input.tab_index, TabIndex::None);
}

#[test]
fn a_body_is_absolute_whatever_its_sheets_say() {
    let page = Page::new("body { position: static; top: 10px; bottom: 20px; }", "");
    assert_eq!(page.layout.geometry(page.root).unwrap().size.y, 570.0);
}

#[test]
fn only_the_content_of_a_progress_bars_fill_grows() {
    let style = "progress { display: block; width: 110px; height: 30px } fill { margin: 2px; border: 3px red }";
    let mut page = Page::new(style, "<progress value='1' max='4'/>");
    assert_eq!(page.part_box("fill"), Some([2, 2, 31, 26]));
    for (direction, fill) in [("left", [77, 2, 31, 26]), ("top", [2, 17, 106, 11]), ("clockwise", [2, 2, 106, 26])] {
        page.set_attribute("direction", direction);
        assert_eq!(page.part_box("fill"), Some(fill));
    }
}

#[test]
fn a_part_is_styled_by_the_state_of_the_part_before_it() {
    let mut page =
        Page::new("sliderbar { width: 5px } slidertrack:hover + sliderbar { width: 9px }", "<input type='range'/>");
    assert_eq!(page.part_box("sliderbar").unwrap()[2], 5);
    page.dom.set_pseudo_class(page.part("slidertrack").unwrap(), footlight_project::Atom::HOVER, true).unwrap();
    page.update();
    assert_eq!(page.part_box("sliderbar").unwrap()[2], 9);
}
