use footlight_paint::Image;

use super::*;

fn page(boxes: &[String]) -> Page {
    Page::new("", &boxes.concat())
}

#[test]
fn layers_go_from_negative_z_through_blocks_floats_and_inlines_to_positioned() {
    let styles = [
        "z-index: 2",
        "z-index: 0.5",
        "position: relative",
        "display: inline-block; width: 9px",
        "float: left; width: 9px",
        "",
        "z-index: -1",
    ];
    let boxes: Vec<_> =
        (1..).zip(styles).map(|(number, style)| numbered(number, &format!("{style}; height: 9px"), "")).collect();
    assert_eq!(page(&boxes).numbers(), [7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn only_a_stacking_context_holds_its_positioned_descendants() {
    let order =
        |style| page(&[numbered(1, style, &numbered(2, "z-index: 5", "")), numbered(3, "z-index: 1", "")]).numbers();
    assert_eq!(order("z-index: 0"), [1, 2, 3]);
    for style in ["position: relative", "opacity: 0.5", "transform: translateX(1px)", "perspective: 100px"] {
        assert_eq!(order(style), [1, 3, 2], "{style}");
    }
}

#[test]
fn a_flex_item_paints_as_a_unit_and_a_block_does_not() {
    let items =
        numbered(1, "width: 50px", &numbered(2, "float: left; width: 9px", "")) + &numbered(3, "width: 50px", "");
    assert_eq!(page(&[numbered(9, "display: flex", &items)]).numbers(), [9, 1, 2, 3]);
    assert_eq!(page(&[numbered(9, "", &items)]).numbers(), [9, 1, 3, 2]);
}

#[test]
fn a_table_paints_columns_then_rows_then_cells() {
    let row = |number| numbered(number, "display: table-row", &numbered(number + 1, "display: table-cell", ""));
    let content = numbered(2, "display: table-column", "") + &row(3) + &row(5);
    assert_eq!(
        page(&[numbered(1, "display: table; width: 90px; height: auto", &content)]).numbers(),
        [1, 2, 3, 5, 4, 6]
    );
}

#[test]
fn a_hidden_box_hides_all_in_it() {
    let boxes = [numbered(1, "visibility: hidden", &numbered(2, "visibility: visible", "")), numbered(3, "", "")];
    assert_eq!(page(&boxes).numbers(), [3]);
}

#[test]
fn opacity_is_inherited_and_replaced_rather_than_multiplied() {
    let page = page(&[numbered(1, "opacity: 0.5", &(numbered(2, "", "") + &numbered(3, "opacity: 0.75", "")))]);
    assert_eq!([1, 2, 3].map(|number| page.numbered(number).opacity), [0.5, 0.5, 0.75]);
}

#[test]
fn only_overflow_that_layout_sees_is_clipped_unless_the_box_is_round_or_always_clips() {
    let clips = |outer: &str, inner| {
        page(&[numbered(1, &format!("overflow: hidden; {outer}"), &numbered(2, inner, ""))]).numbered(2).clips.len()
    };
    assert_eq!(clips("", "height: 60px"), 1);
    assert_eq!(clips("", "transform: translateY(20px)"), 0);
    assert_eq!(clips("border-radius: 4px", "transform: translateY(20px)"), 1);
    assert_eq!(clips("clip: always", "transform: translateY(20px)"), 1);
    assert_eq!(clips("clip: always", "position: absolute; width: 9px"), 0);
}

#[test]
fn clip_skips_the_nearest_boxes_that_hide_their_overflow() {
    let clips = |middle: &str, inner: &str| {
        let inner = numbered(3, middle, &numbered(4, &format!("height: 90px; {inner}"), ""));
        page(&[numbered(1, "overflow: hidden; height: 40px", &numbered(2, "overflow: hidden", &inner))])
            .numbered(4)
            .clips
            .len()
    };
    assert_eq!(["", "clip: 1", "clip: 2", "clip: none"].map(|inner| clips("", inner)), [2, 1, 0, 0]);
    assert_eq!(["", "clip: 1", "clip: 2"].map(|inner| clips("clip: 1", inner)), [1, 1, 0]);
}

#[test]
fn scrolling_moves_neither_a_fixed_box_nor_the_scrollbar() {
    let content = numbered(2, "height: 500px", "") + &numbered(3, "position: fixed; top: 5px; width: 9px", "");
    let mut page = Page::new(
        "scrollbarvertical { background-color: #040000; }",
        &numbered(1, "overflow-y: auto; position: relative", &content),
    );
    page.scroll(page.element("n1"), 0.0, 200.0);
    page.frame();
    assert_eq!([2, 3, 4].map(|number| on_screen(&page.numbered(number)).min.y), [-200.0, 5.0, 0.0]);
    assert!(page.numbered(4).clips.is_empty());
}

#[test]
fn perspective_reaches_past_the_children() {
    let turned = numbered(3, "transform: rotateY(50deg); width: 50px", "");
    let page = page(&[numbered(1, "perspective: 100px; width: 50px", &numbered(2, "", &turned))]);
    assert!(on_screen(&page.numbered(3)).height() > 60.0);
    assert!((on_screen(&page.numbered(2)).height() - 50.0).abs() < 0.01);
}

#[test]
fn decorations_lie_over_through_and_under_the_text() {
    let tops = ["overline", "line-through", "underline"].map(|line| {
        let quads = Page::new(&format!("body {{ padding: 9px; text-decoration: {line}; }}"), "x").quads();
        quads[1].rect.min.y - quads[0].rect.max.y
    });
    assert_eq!(tops, [-24.0, -7.0, 2.0]);
}

#[test]
fn an_ellipsis_follows_the_scroll_offset() {
    let style = "overflow: hidden; text-overflow: ellipsis; white-space: nowrap; width: 90px";
    let mut page = page(&[numbered(1, style, "Overflowing text is here")]);
    for offset in [0.0, 20.0] {
        page.scroll(page.element("n1"), offset, 0.0);
        page.frame();
        let last = page.quads().pop().unwrap();
        assert!(last.rect.height() < 6.0 && (70.0..=90.0).contains(&on_screen(&last).max.x), "{last:?}");
    }
}

#[test]
fn an_image_appears_in_its_content_box_when_its_file_arrives() {
    let mut page =
        Page::new("img { display: block; padding: 3px; image-color: #f008; }", "<img src='a.png' rect='1 0 2 2'/>");
    assert!(page.quads().is_empty());
    let file = Image::from_premultiplied(4, 4, vec![255; 64]).unwrap().to_png().unwrap();
    let path = page.files.take_wanted()[0];
    page.files.supply(path, Ok(file));
    page.frame();
    let [ResolvedQuad { rect, shape: Shape::Image { source, tint, .. }, .. }] = page.quads()[..] else { panic!() };
    assert_eq!((rect, source), (Rect::from_xywh(3.0, 3.0, 2.0, 2.0), Rect::from_xywh(1.0, 0.0, 2.0, 2.0)));
    assert_eq!(tint, Color::rgba(255, 0, 0, 0x88));
}

#[test]
fn an_atlas_past_its_budget_is_rebuilt_from_what_is_shown() {
    let mut page = Page::new("", "Hello");
    let before = page.quads();
    let unused = Image::from_premultiplied(8192, 4096, vec![0; 8192 * 4096 * 4]).unwrap();
    page.scene.list.atlas.image(&unused);
    page.frame();
    assert!(page.scene.list.atlas.tiles().is_empty());
    assert_eq!((before.len(), page.quads()), (5, before));
}

#[test]
fn a_clip_is_snapped_like_its_box() {
    let page = page(&[numbered(1, "clip: always; margin: 0.7px 0; height: 9.5px", &numbered(2, "", ""))]);
    assert_eq!(page.numbered(1).rect, Rect::from_xywh(0.0, 1.0, 400.0, 9.0));
    assert_eq!(page.numbered(2).clips[0].0.rect, page.numbered(1).rect);
}

#[test]
fn boxes_that_meet_on_a_half_pixel_leave_no_gap() {
    let boxes = numbered(1, "float: left; width: 8.7px", "").repeat(40);
    let quads = Page::new("body { padding-left: 11px; }", &boxes).quads();
    assert_eq!(quads.windows(2).filter(|pair| pair[0].rect.max.x == pair[1].rect.min.x).count(), 39);
}

#[test]
fn a_positioned_inline_element_does_not_hold_absolute_boxes() {
    let inner = numbered(1, "position: absolute; left: 5px; top: 7px; width: 9px; height: 9px", "");
    let page = page(&[format!("<div style='margin: 30px'><span style='position: relative'>{inner}</span></div>")]);
    assert_eq!(on_screen(&page.numbered(1)), Rect::from_xywh(5.0, 7.0, 9.0, 9.0));
}

#[test]
fn an_inline_element_is_as_tall_on_every_later_line() {
    let span = numbered(1, "display: inline; font-size: 13px; padding: 0 1px", "<br/><br/><br/><br/>");
    let span = span.replace("<br/>", "<div style='display: inline-block; width: 9px; height: 1px'/><br/>");
    let page = page(&[format!("<div style='line-height: 20.3px'>{span}</div>")]);
    let heights: Vec<_> = page.quads().iter().map(|quad| on_screen(quad).height()).collect();
    assert!(heights.len() >= 4 && heights[1..].iter().all(|&height| height == heights[1]), "{heights:?}");
}
