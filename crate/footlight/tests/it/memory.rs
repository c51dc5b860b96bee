//! What frames allocate and what documents keep, counted for each thread so that other tests do not disturb it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use footlight::{Input, Vec2};

use crate::game::Game;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator unchanged, and the counters never allocate.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many allocations this thread has made.
pub fn allocations() -> usize {
    ALLOCATIONS.get()
}

/// How many bytes this thread has allocated and not freed.
pub fn live_bytes() -> isize {
    LIVE_BYTES.get()
}

const STYLE: &str = "#list { height: 300px; width: 300px; overflow: auto } scrollbarvertical { width: 8px }
    .row { display: flex; width: auto; background-color: gray } .row div { flex: 1 }
    @keyframes drift { from { transform: translateX(0px); opacity: 0.2 } to { transform: translateX(9px); opacity: 1 } }
    .moving .row { animation: 0.25s drift infinite alternate }";

/// Four elements and two texts a row.
fn list(rows: usize) -> String {
    let rows = (0..rows).map(|row| format!("<div class='row'><div>Item {row}</div><div><span>gold</span></div></div>"));
    format!("<div id='list'>{}</div>", rows.collect::<String>())
}

#[test]
fn a_steady_frame_allocates_nothing_whether_still_or_animated() {
    let mut game = Game::new(STYLE, &list(30));
    game.on_ui_event(|_, _| Ok(()));
    game.send(Input::mouse_move(Vec2::new(100.0, 5.0)));
    for moving in [false, true] {
        game.ui.set_class(game.get("list"), "moving", moving).unwrap();
        game.wait(1.0);
        let before = allocations();
        game.wait(1.0);
        assert_eq!(allocations() - before, 0, "moving: {moving}");
        assert_eq!(game.frame(0.01), moving);
    }
}

#[test]
fn a_background_that_appears_repaints_one_element_and_keeps_the_paint_order() {
    let mut game = Game::new(".lit { background-color: red }", "<div id='a'>Some text</div><div>More</div>");
    game.frame(0.0);
    game.ui.display_list_mut().mark_uploaded();
    game.ui.set_class(game.get("a"), "lit", true).unwrap();
    game.frame(0.0);
    assert_eq!(game.ui.stats().elements_repainted, 1);
    assert_eq!(game.ui.display_list().order().pending(), []);
}

#[test]
fn an_element_takes_at_most_one_and_a_half_kilobytes() {
    let kept = |rows| {
        let before = LIVE_BYTES.get();
        let _game = Game::new(STYLE, &list(rows));
        LIVE_BYTES.get() - before
    };
    let per_element = (kept(1300) - kept(100)) / (1200 * 4);
    assert!(per_element <= 1536, "{per_element} bytes");
}

#[test]
fn loading_and_unloading_over_and_over_keeps_nothing() {
    let mut game = Game::new("", "");
    let mut cycle = |times| {
        for _ in 0..times {
            let other = game.add("other.rml", STYLE, &list(20));
            game.ui.add_listener(game.body(other).unwrap(), "click", false, |_, _| Ok(())).unwrap();
            game.show(other).unwrap();
            game.frame(0.01);
            game.reload(other).unwrap();
            game.frame(0.01);
            game.unload(other).unwrap();
            game.frame(0.01);
        }
        LIVE_BYTES.get()
    };
    let warm = cycle(10);
    let growth = cycle(30) - warm;
    assert!(growth < 30 * 100, "{growth} bytes");
}
