//! After any edits, the patched picture is the one that a new scene draws with nothing culled.

use fastrand::Rng;

use super::*;

const DECLARATIONS: &[&str] = &[
    "background-color: #f00",
    "background-color: #00f8",
    "decorator: linear-gradient(red, blue)",
    "decorator: conic-gradient(red, blue, red, blue, lime) content-box, shader(he-halftone)",
    "decorator: text(far 300px -200px)",
    "font-effect: outline(2px red), shadow(-150px 90px blue)",
    "color: #0f0",
    "color: transparent",
    "border: 2px #ff0",
    "border-radius: 9px",
    "width: 90.4px",
    "width: 900px",
    "height: 30.6px",
    "height: 150px",
    "margin: 7.3px",
    "margin-top: -60px",
    "margin-left: 380px",
    "padding: 5px",
    "font-size: 33px",
    "text-decoration: underline",
    "display: none",
    "display: inline",
    "display: inline-block",
    "display: flex",
    "float: right",
    "visibility: hidden",
    "visibility: visible",
    "position: relative; top: -90px",
    "position: absolute",
    "position: absolute; top: 20px; left: 30px",
    "position: fixed; top: 10px",
    "z-index: 1",
    "z-index: -1",
    "opacity: 0.3",
    "opacity: 0.7",
    "overflow: auto; height: 120px",
    "overflow: hidden; height: 70px",
    "overflow: hidden",
    "overflow: hidden; white-space: nowrap; width: 60px; text-overflow: ellipsis",
    "clip: none",
    "clip: 1",
    "clip: always",
    "transform: translate(9px, -5px)",
    "transform: translateY(-400px)",
    "transform: rotate(30deg)",
    "transform: scale(0.3)",
    "transform: rotateX(40deg)",
    "perspective: 500px",
    "filter: blur(3px)",
    "filter: none",
    "backdrop-filter: invert(1)",
    "mask-image: horizontal-gradient(#000 #0000)",
    "box-shadow: #000 0px -250px 4px",
];

fn style(random: &mut Rng) -> String {
    (0..random.usize(..4)).map(|_| format!("{};", random.choice(DECLARATIONS).unwrap())).collect()
}

fn markup(random: &mut Rng, depth: u32) -> String {
    let (count, depth) = if depth > 1 && random.u32(..4) == 0 { (40, 1) } else { (random.usize(1..4), depth) };
    let node = |_| match depth {
        0 => random.choice(["", "one", "some more words"]).unwrap().to_owned(),
        _ => format!("<div style='{}'>{}</div>", style(random), markup(random, depth - 1)),
    };
    (0..count).map(node).collect()
}

fn edit(page: &mut Page, random: &mut Rng) {
    let is_element = |&node: &NodeId| !page.dom.get(node).unwrap().is_text();
    let elements: Vec<_> = page.dom.descendants(page.root).filter(is_element).collect();
    let in_view: Vec<_> =
        elements.iter().copied().filter(|&node| page.scene.point_in_box(node, Vec2::ZERO).is_some()).collect();
    let Some(&element) = (if random.bool() { random.choice(&in_view) } else { random.choice(&elements) }) else {
        return;
    };
    match random.u32(..12) {
        0 => page.dom.set_inner_rml(element, &markup(random, 2), &mut page.diagnostics).unwrap(),
        1 => page.dom.set_text(element, &random.u32(..).to_string()[..1].repeat(random.usize(..9))).unwrap(),
        2 if elements.len() > 9 => page.dom.remove(element).unwrap(),
        // Moving an element into itself is refused.
        3 => drop(page.dom.insert(*random.choice(&elements).unwrap(), element, None)),
        4 => page.set_style(element, &style(random)),
        5..9 => {
            let old = page.dom.get(element).unwrap().attribute(Atom::new("style")).unwrap_or_default().into_owned();
            page.set_style(element, &format!("{old}{};", random.choice(DECLARATIONS).unwrap()));
        }
        _ => {
            let scrolls =
                |&node: &NodeId| page.layout.geometry(node).is_some_and(|box_| box_.max_scroll() != Vec2::ZERO);
            let Some(&scroller) =
                random.choice(&in_view.into_iter().chain([page.root]).filter(scrolls).collect::<Vec<_>>())
            else {
                return;
            };
            let reach = random.choice([40.0, 900.0]).unwrap();
            let offset =
                page.dom.get(scroller).unwrap().scroll() + (Vec2::new(random.f32(), random.f32()) - 0.4) * reach;
            page.scroll(scroller, offset.x, offset.y);
        }
    }
}

fn without_culling(page: &Page) -> Scene {
    let mut scene = Scene::default();
    scene.update(sources!(page), &[page.root], VIEWPORT);
    for (node, record) in &mut scene.records {
        record.bounds.unbounded = page.dom.style(node).paint.visibility == footlight_style::Visibility::Visible;
        record.bounds.groups = None;
    }
    scene.walk(sources!(page));
    scene
}

#[test]
fn a_patched_scene_equals_a_new_one() {
    let seeds = std::env::var("FOOTLIGHT_SEEDS").map_or(10, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let mut page = Page::new("body { overflow: auto; } sliderbar { background-color: #888; }", &markup(random, 4));
        for step in 0..40 {
            let before = page.quads();
            (0..random.usize(1..3)).for_each(|_| edit(&mut page, random));
            let changed = page.frame();

            let fresh = without_culling(&page);
            let (got, expected) = (page.quads(), fresh.list.resolve());
            let differs = (0..got.len().max(expected.len())).find(|&index| got.get(index) != expected.get(index));
            assert_eq!(
                differs.and_then(|at| got.get(at)),
                differs.and_then(|at| expected.get(at)),
                "seed {seed}, step {step}"
            );
            assert!(changed || got == before, "seed {seed}, step {step}: an unreported change");
            for point in std::iter::repeat_with(|| Vec2::new(random.f32(), random.f32()) * VIEWPORT).take(8) {
                let [got, expected] =
                    [&page.scene, &fresh].map(|scene| scene.hits(&page.dom, &page.layout, point).next());
                assert_eq!(got, expected, "seed {seed}, step {step}, at {point}");
            }
        }
    }
}
