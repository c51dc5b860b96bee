//! After any run of random edits, boxes and picture equal those of a fresh runtime that is given the final state.
//!
//! A failure is shrunk to the fewest elements and edits that still show it. `FOOTLIGHT_SEEDS=5000` tries more cases.

mod model;

use fastrand::Rng;
use footlight::{ElementId, Input, Vec2};

use self::model::*;
use crate::game::{Game, Project, png};

#[derive(Clone, Debug)]
enum Edit {
    ToggleClass(u32, &'static str),
    /// No value removes the property.
    Style(u32, &'static str, Option<&'static str>),
    Text(u32, &'static str),
    Markup(u32, Vec<Content>),
    Append(u32, Element),
    /// An element, to the end of another.
    Move(u32, u32),
    Remove(u32),
    Scroll(u32, Vec2),
    Resize(Vec2),
    Hover(Vec2),
    /// Lays out without painting.
    Measure,
    Frame,
}

#[derive(Clone)]
struct Case {
    body: Element,
    edits: Vec<Edit>,
}

/// A runtime, and the same state as data.
struct Run {
    game: Game,
    body: Element,
    pointer: Option<Vec2>,
}

impl Case {
    fn random(seed: u64) -> Self {
        let (rng, last_id) = (&mut Rng::with_seed(seed), &mut 0);
        let mut children: Vec<_> = (0..3).map(|_| Element::random(rng, last_id, 2)).collect();
        let list = Element::random_list(rng, last_id);
        let list_id = list.id;
        children.insert(rng.usize(..4), list);
        let content = children.into_iter().map(Content::Element).collect();
        let body = Element { id: 0, tag: "body", classes: Vec::new(), styles: Vec::new(), content };
        let mut edits = Vec::new();
        for _ in 0..rng.usize(1..24) {
            let id = if rng.u8(..8) == 0 { list_id } else { rng.u32(..=*last_id) };
            let point = Vec2::new(rng.u8(..).into(), rng.u8(..).into());
            edits.push(match rng.u8(..20) {
                0..6 => Edit::ToggleClass(id, pick(rng, CLASSES)),
                6..10 => {
                    let (name, values) = pick(rng, STYLES);
                    Edit::Style(id, name, Some(pick(rng, values)).filter(|_| rng.u8(..5) > 0))
                }
                10..12 => Edit::Text(id.max(1), random_text(rng)),
                12 => Edit::Markup(id.max(1), random_content(rng, last_id, 1)),
                13 => Edit::Append(id, Element::random(rng, last_id, 1)),
                14 => Edit::Move(id, rng.u32(..=*last_id)),
                15 => Edit::Remove(id),
                16 => Edit::Scroll(id, point / 4.0),
                17 => Edit::Scroll(list_id, point * 2.0),
                18 => Edit::Resize(point + 200.0),
                _ => Edit::Hover(point),
            });
            edits.extend(pick(rng, &[None, Some(&Edit::Measure), Some(&Edit::Frame), Some(&Edit::Frame)]).cloned());
        }
        Self { body, edits }
    }

    /// How the edited runtime differs from a fresh one, if it does.
    fn difference(&self) -> Option<String> {
        let mut edited = Run::new(&self.body, Vec2::new(400.0, 300.0));
        self.edits.iter().for_each(|edit| _ = edited.apply(edit));
        edited.settle();
        let mut fresh = Run::new(&edited.body, edited.game.size());
        for id in edited.body.ids() {
            // Only the end of the content leaves an offset fractional, and no call can set such an offset later.
            let scroll = Edit::Scroll(id, edited.game.ui.scroll_offset(edited.element(id)).unwrap().ceil());
            edited.apply(&scroll);
            fresh.apply(&scroll);
        }
        edited.settle();
        edited.pointer.map(|pointer| fresh.apply(&Edit::Hover(pointer)));
        fresh.settle();

        let boxes = |run: &mut Run| {
            let ids = run.body.ids().into_iter();
            ids.map(|id| (id, run.game.ui.element_box(run.element(id)).unwrap())).collect::<Vec<_>>()
        };
        first_difference("box", &boxes(&mut edited), &boxes(&mut fresh)).or_else(|| {
            first_difference("quad", &edited.game.display_list().resolve(), &fresh.game.display_list().resolve())
        })
    }

    /// Every case that is one edit, element, text or class smaller.
    fn smaller(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        let mut vary = |change: &dyn Fn(&mut Self)| {
            cases.push(self.clone());
            change(cases.last_mut().unwrap());
        };
        (0..self.edits.len()).for_each(|index| vary(&|case| _ = case.edits.remove(index)));
        for id in self.body.ids() {
            let element = self.body.clone().find(id).unwrap().clone();
            (0..element.content.len())
                .for_each(|index| vary(&|case| _ = case.body.find(id).unwrap().content.remove(index)));
            (0..element.classes.len())
                .for_each(|index| vary(&|case| _ = case.body.find(id).unwrap().classes.remove(index)));
        }
        cases
    }

    fn shrunk(mut self) -> Self {
        while let Some(smaller) = self.smaller().into_iter().find(|case| case.difference().is_some()) {
            self = smaller;
        }
        self
    }
}

fn first_difference<T: PartialEq + std::fmt::Debug>(what: &str, edited: &[T], fresh: &[T]) -> Option<String> {
    let index = (0..edited.len().max(fresh.len())).find(|&index| edited.get(index) != fresh.get(index))?;
    Some(format!("{what} {index}\n  edited: {:?}\n  fresh:  {:?}", edited.get(index), fresh.get(index)))
}

impl Run {
    fn new(body: &Element, size: Vec2) -> Self {
        let project = Project::default();
        project.write("main.rml", format!("<rml><head><style>{SHEET}</style></head>{}</rml>", body.rml()));
        project.write("dot.png", png(12, 8));
        Self { game: Game::sized(project, size), body: body.clone(), pointer: None }
    }

    fn element(&self, id: u32) -> ElementId {
        self.game.get(&format!("e{id}"))
    }

    fn settle(&mut self) {
        self.game.frame(0.0);
        self.game.frame(0.0);
    }

    /// Does nothing if the edit names an element that is not there.
    fn apply(&mut self, edit: &Edit) -> Option<()> {
        let Self { game: Game { ui, main, .. }, body, pointer } = self;
        let handle = |ui: &footlight::Runtime, id: u32| ui.element(*main, &format!("e{id}")).unwrap();
        let result = match *edit {
            Edit::ToggleClass(id, class) => {
                let classes = &mut body.find(id)?.classes;
                let was_set = classes.extract_if(.., |each| *each == class).count() > 0;
                classes.extend((!was_set).then_some(class));
                ui.set_class(handle(ui, id), class, !was_set)
            }
            Edit::Style(id, name, value) => {
                let styles = &mut body.find(id)?.styles;
                styles.retain(|&(other, _)| other != name);
                styles.extend(value.map(|value| (name, value)));
                match value {
                    Some(value) => ui.set_style(handle(ui, id), name, value),
                    None => ui.remove_style(handle(ui, id), name),
                }
            }
            Edit::Text(id, text) => {
                body.find(id)?.content = vec![Content::Text(text)];
                ui.set_text(handle(ui, id), text)
            }
            Edit::Markup(id, ref content) => {
                body.find(id)?.content = content.clone();
                ui.set_inner_rml(handle(ui, id), &content_rml(content))
            }
            Edit::Append(id, ref child) => {
                body.find(id)?.content.push(Content::Element(child.clone()));
                let new = ui.create_element(*main, child.tag).unwrap();
                ui.set_attribute(new, "id", &format!("e{}", child.id)).unwrap();
                ui.set_attribute(new, "class", &child.classes.join(" ")).unwrap();
                ui.set_inner_rml(new, &content_rml(&child.content)).unwrap();
                ui.insert(handle(ui, id), new, None)
            }
            Edit::Move(id, parent) => {
                let mut after = body.clone();
                let moved = after.take(id)?;
                after.find(parent)?.content.push(Content::Element(moved));
                *body = after;
                ui.insert(handle(ui, parent), handle(ui, id), None)
            }
            Edit::Remove(id) => body.take(id).map(|_| ui.remove(handle(ui, id)))?,
            Edit::Scroll(id, offset) => body.find(id).map(|_| ui.scroll(handle(ui, id), offset))?,
            Edit::Resize(size) => ui.set_size(size),
            Edit::Hover(position) => {
                *pointer = Some(position);
                ui.input(Input::mouse_move(position), 0.0);
                Ok(())
            }
            Edit::Measure => ui.element_box(handle(ui, 0)).map(drop),
            Edit::Frame => return Some(_ = self.game.frame(0.0)),
        };
        result.unwrap();
        Some(())
    }
}

#[test]
fn edits_give_the_same_boxes_and_picture_as_a_fresh_load() {
    let seeds = std::env::var("FOOTLIGHT_SEEDS").map_or(200, |seeds| seeds.parse().unwrap());
    let failing = (0..seeds).filter(|&seed| Case::random(seed).difference().is_some());
    let reports: Vec<_> = failing
        .take(5)
        .map(|seed| {
            let case = Case::random(seed).shrunk();
            format!("seed {seed}: {}\n  {:?}\n  {}", case.body.rml(), case.edits, case.difference().unwrap())
        })
        .collect();
    assert!(reports.is_empty(), "{}", reports.join("\n\n"));
}

#[test]
fn the_cost_of_a_change_does_not_follow_the_size_of_the_document() {
    let work = |rows: usize| {
        let list = "<div class='row'><span>name</span></div>".repeat(rows);
        let mut game = Game::new(
            "#list { height: 200px; overflow: auto } scrollbarvertical { width: 8px } .row:hover { background-color: red }",
            &format!("<div id='list'><div id='label'>0</div>{list}</div>"),
        );
        let changes: [fn(&mut Game); 3] = [
            |game| game.ui.set_text(game.get("label"), "1").unwrap(),
            |game| _ = game.send(Input::mouse_move(Vec2::new(5.0, 50.0))),
            |game| game.ui.scroll(game.get("list"), Vec2::new(0.0, 30.0)).unwrap(),
        ];
        changes.map(|change| {
            game.display_list_mut().mark_uploaded();
            change(&mut game);
            assert!(game.frame(0.0));
            let (stats, list) = (game.stats(), game.display_list());
            let pending = [
                list.primitives().pending(),
                list.placements.pending(),
                list.transforms.pending(),
                list.order().pending(),
            ];
            let uploads = pending.map(|ranges| ranges.iter().map(|range| range.len()).sum::<usize>());
            assert!(stats.draw_calls == 1 && (1..20).contains(&uploads.iter().sum::<usize>()), "{uploads:?}");
            (stats.elements_restyled, stats.elements_laid_out, stats.elements_repainted, uploads)
        })
    };
    assert_eq!(work(50), work(500));
}
