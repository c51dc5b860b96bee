use super::*;

#[test]
fn the_top_most_element_that_takes_pointer_events_is_hit() {
    let over =
        |style: &str| numbered(1, &format!("position: absolute; width: 50px; {style}"), "") + &numbered(2, "", "text");
    assert_eq!(Page::new("", &over("")).hit(10.0, 10.0), Some("n1"));
    assert_eq!(Page::new("", &over("")).hit(-1.0, 10.0), None);
    for style in ["pointer-events: none", "visibility: hidden", "z-index: -1"] {
        assert_eq!(Page::new("", &over(style)).hit(10.0, 10.0), Some("n2"), "{style}");
    }
}

#[test]
fn a_transformed_box_is_hit_where_it_shows() {
    let mut page = Page::new("", &numbered(1, "width: 200px; margin-top: 100px; transform: rotate(90deg)", ""));
    assert_eq!([page.hit(100.0, 30.0), page.hit(10.0, 125.0)], [Some("n1"), Some("")]);
    let within = page.scene.point_in_box(page.element("n1"), Vec2::new(100.0, 30.0)).unwrap();
    assert!(within.abs_diff_eq(Vec2::new(5.0, 25.0), 0.01));
    page.set_style(page.element("n1"), "height: 50px; transform: scale(0)");
    page.frame();
    assert_eq!(page.hit(200.0, 25.0), Some(""));
}

#[test]
fn what_is_scrolled_or_clipped_away_is_not_hit() {
    let rows = numbered(2, "", "") + &numbered(3, "", "") + &numbered(4, "", "");
    let mut page = Page::new("", &numbered(1, "overflow: hidden; border-radius: 20px", &rows));
    page.scroll(page.element("n1"), 0.0, 60.0);
    page.frame();
    let hits = [(100.0, 5.0), (100.0, 45.0), (100.0, 55.0), (1.0, 1.0)].map(|(x, y)| page.hit(x, y).unwrap());
    assert_eq!(hits, ["n3", "n4", "", "n1"]);
}

#[test]
fn a_split_inline_is_hit_only_on_its_fragments() {
    let page = Page::new("", &numbered(1, "width: 100px", "mmm <span id='span'>a bb</span>"));
    assert_eq!(
        [page.hit(5.0, 10.0), page.hit(66.0, 10.0), page.hit(5.0, 40.0)],
        [Some("n1"), Some("span"), Some("span")]
    );
}
