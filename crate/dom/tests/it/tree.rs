//! Reading and changing the tree, and what the damage queue then holds.

use footlight_dom::{Dom, DomError, NodeId};
use footlight_layout::{Axis, Tree};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::Damage;

use crate::Page;

#[test]
fn set_text_rewrites_a_lone_text_in_place() {
    let mut page = Page::with_body("<p id='p'>old</p>");
    let (p, _) = (page.id("p"), page.changes());
    let text = page.dom.children(p)[0];

    page.dom.set_text(p, "<new>").unwrap();
    let changes = page.changes();
    assert_eq!((changes.damaged, changes.removed), (vec![(text, Damage::LAYOUT | Damage::PAINT)], vec![]));
    assert_eq!(page.dom.get(text).unwrap().text(), "<new>");

    page.dom.set_text(p, "").unwrap();
    assert_eq!((page.changes().removed, page.dom.children(p)), (vec![text], &[][..]));
}

#[test]
fn setting_what_is_already_so_changes_nothing() {
    let mut page = Page::with_body("<td id='p' colspan='2'>text</td>");
    let (p, _) = (page.id("p"), page.changes());
    page.dom.set_text(p, "text").unwrap();
    page.dom.set_attribute(p, Atom::COLSPAN, "2", &mut page.diagnostics).unwrap();
    assert_eq!(page.dom.set_scroll(p, Vec2::ZERO), Ok(false));
    assert!(page.changes().is_empty());

    page.dom.set_attribute(p, Atom::COLSPAN, "3", &mut page.diagnostics).unwrap();
    assert_eq!((page.changes().damaged, page.dom.span(p, Axis::X)), (vec![(p, Damage::LAYOUT)], Some(3)));
}

#[test]
fn the_id_and_class_attributes_follow_the_element() {
    let mut page = Page::with_body("<p id='old' class='a b'/>");
    let p = page.id("old");
    page.dom.set_attribute(p, Atom::ID, "new", &mut page.diagnostics).unwrap();
    page.dom.set_class(p, Atom::new("a"), false).unwrap();
    page.dom.set_class(p, Atom::new("c"), true).unwrap();
    assert_eq!(page.rml(), r#"<p id="new" class="b c" />"#);
    assert_eq!(["old", "new"].map(|id| page.dom.element_by_id(page.root, id)), [None, Some(p)]);
}

#[test]
fn of_equal_ids_the_shallower_and_then_the_earlier_is_found() {
    let mut page = Page::with_body("<div><a id='x'/></div><b id='x'/><c id='x'/>");
    for tag in ["b", "c", "a"] {
        assert_eq!(page.dom.get(page.id("x")).unwrap().tag().as_str(), tag);
        page.dom.remove(page.id("x")).unwrap();
    }
    assert_eq!(page.dom.element_by_id(page.root, "x"), None);
}

#[test]
fn misuse_is_refused_and_changes_nothing() {
    let mut page = Page::with_body("<a id='a'><b id='b'>text</b></a><c id='gone'/>");
    let [a, b, gone] = ["a", "b", "gone"].map(|id| page.id(id));
    page.dom.remove(gone).unwrap();
    let (before, _, dom) = (page.rml(), page.changes(), &mut page.dom);

    assert_eq!(dom.insert(b, a, None), Err(DomError::Cycle));
    assert_eq!(dom.insert(a, page.root, None), Err(DomError::Root));
    assert_eq!(dom.insert(page.root, a, Some(b)), Err(DomError::NotAChild));
    assert_eq!(dom.insert(a, gone, None), Err(DomError::Stale));
    assert_eq!(dom.set_text(dom.children(b)[0], "x"), Err(DomError::NotAnElement));
    assert_eq!(dom.create_element(a, "a onclick=x"), Err(DomError::InvalidName("a onclick=x".into())));
    assert!(dom.set_attribute(a, Atom::new("x=\"\" y"), "", &mut page.diagnostics).is_err());
    assert!(dom.set_class(a, Atom::new("two words"), true).is_err());
    assert_eq!((page.rml(), page.changes().is_empty()), (before, true));
}

#[test]
fn insertion_stops_at_the_depth_limit() {
    let mut page = Page::with_body("");
    let mut parent = page.root;
    for _ in 0..Dom::MAX_DEPTH {
        let child = page.dom.create_element(parent, "div").unwrap();
        page.dom.insert(std::mem::replace(&mut parent, child), child, None).unwrap();
    }
    let child = page.dom.create_element(parent, "div").unwrap();
    assert_eq!(page.dom.insert(parent, child, None), Err(DomError::TooDeep));
}

#[test]
fn a_part_has_a_parent_but_is_no_child() {
    let mut page = Page::with_body("<div id='a'>text</div>");
    let a = page.id("a");
    let part = page.dom.add_part(a, Atom::SCROLLBARVERTICAL).unwrap();
    page.dom.set_inner_rml(a, "<b/>", &mut page.diagnostics).unwrap();
    assert_eq!((page.dom.scrollbar(a, Axis::Y), page.dom.parent(part)), (Some(part), Some(a)));
    assert_eq!(page.dom.inner_rml(a), "<b />");
    page.dom.remove(a).unwrap();
    assert!(page.changes().removed.contains(&part));
}

#[test]
fn random_edits_keep_links_indices_and_ids_true_and_leak_nothing() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut page = Page::with_body("<a id='x'>1<b/>2</a><c><d id='y'/></c>");
        let mut known = vec![page.root];
        for _ in 0..150 {
            known.extend(page.dom.descendants(page.root).last());
            let [one, other] = [(); 2].map(|()| known[random.usize(..known.len())]);
            let before = random.choice(page.dom.children(one)).copied().filter(|_| random.bool());
            let id = ["x", "y", ""][random.usize(..3)];
            let dom = &mut page.dom;
            _ = match random.u8(..9) {
                0 | 1 => dom.create_element(one, "e").map(|new| known.push(new)),
                2..=4 => dom.insert(one, other, before),
                5 if one != page.root => dom.remove(one),
                6 => dom.set_inner_rml(one, "t<f id='x'><g/></f>u", &mut page.diagnostics),
                7 => dom.set_text(one, id),
                _ => dom.set_attribute(one, Atom::ID, id, &mut page.diagnostics),
            };
            assert_consistent(&page, &known);
            let changes = page.changes();
            assert!(changes.damaged.iter().all(|&(node, _)| page.dom.get(node).unwrap().is_connected()));
        }
        page.dom.remove(page.root).unwrap();
        assert_eq!((page.dom.node_count(), page.dom.roots().count()), (0, 0), "seed {seed}");
    }
}

fn assert_consistent(page: &Page, known: &[NodeId]) {
    let dom = &page.dom;
    let connected: Vec<_> = [page.root].into_iter().chain(dom.descendants(page.root)).collect();
    for (id, node) in known.iter().chain(&connected).filter_map(|&id| Some((id, dom.get(id)?))) {
        assert_eq!(node.is_connected(), connected.contains(&id));
        let mut elements = 0;
        for (index, child) in node.children().iter().map(|&child| dom.get(child).unwrap()).enumerate() {
            assert_eq!((child.parent(), child.index(), child.element_index()), (Some(id), index, elements));
            elements += usize::from(!child.is_text());
        }
        assert_eq!(dom.element_count(id), elements);
    }
    for id in ["x", "y"] {
        let bearers = connected.iter().copied().filter(|&node| dom.get(node).unwrap().id().as_str() == id);
        assert_eq!(dom.element_by_id(page.root, id), bearers.min_by_key(|&node| dom.self_and_ancestors(node).count()));
    }
}
