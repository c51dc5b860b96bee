use super::*;

const FAMILY: &str = "👨‍👩‍👧";

fn typed(text: &str) -> EditBuffer {
    let mut buffer = EditBuffer::default();
    text.chars().for_each(|each| buffer.insert(&each.to_string()));
    buffer
}

/// The text, with `|` at each place where `step` stops on its way from `start`.
fn stops(text: &str, start: Step, step: Step) -> String {
    let mut buffer = typed(text);
    buffer.step(start, false);
    let mut offsets = Vec::new();
    while offsets.last() != Some(&buffer.caret()) {
        offsets.push(buffer.caret());
        buffer.step(step, false);
    }
    offsets.sort_unstable();
    offsets.iter().rev().fold(text.to_owned(), |marked, &at| format!("{}|{}", &marked[..at], &marked[at..]))
}

#[test]
fn the_caret_steps_over_whole_characters() {
    let (text, marked) = (format!("e\u{301}{FAMILY}🇳🇴🇸🇪한"), format!("|e\u{301}|{FAMILY}|🇳🇴|🇸🇪|한|"));
    assert_eq!(stops(&text, Step::Start, Step::Forward), marked);
    assert_eq!(stops(&text, Step::End, Step::Back), marked);
}

#[test]
fn word_steps_stop_at_the_start_of_each_word_or_run_of_punctuation() {
    assert_eq!(stops("one  twö, a_b", Step::Start, Step::WordForward), "|one  |twö|, |a_b|");
    assert_eq!(stops("one  twö, a_b", Step::End, Step::WordBack), "|one  |twö|, |a_b|");
}

#[test]
fn the_word_at_either_of_its_edges_is_selected() {
    for (offset, word) in [(0, "one"), (3, "one"), (4, "  "), (5, "two"), (9, ",")] {
        let mut buffer = typed("one  two,");
        buffer.move_to(offset, false);
        buffer.select_word();
        assert_eq!(buffer.selected_text(), word);
    }
}

#[test]
fn the_length_limit_counts_code_points_and_drops_whole_characters() {
    let mut buffer = EditBuffer { max_length: Some(4), ..EditBuffer::default() };
    buffer.insert(&format!("ab{FAMILY}c"));
    assert_eq!(buffer.text(), "ab");
    buffer.select(1, 2);
    buffer.insert("éèêë");
    assert_eq!(buffer.text(), "aéèê");
}

#[test]
fn only_a_multiline_buffer_takes_line_breaks() {
    for (multiline, text) in [(false, "abcd"), (true, "a\nb\nc\td")] {
        let mut buffer = EditBuffer { multiline, ..EditBuffer::default() };
        buffer.insert("a\r\nb\rc\t\u{8}d");
        assert_eq!(buffer.text(), text);
    }
}

#[test]
fn undo_takes_back_a_word_a_run_of_deletions_or_a_paste() {
    let mut buffer = typed("one two");
    buffer.paste("!");
    buffer.delete(Step::Back);
    buffer.delete(Step::Back);
    for text in ["one two!", "one two", "one ", "", ""] {
        buffer.undo();
        assert_eq!(buffer.text(), text);
    }
    buffer.redo();
    buffer.insert("x");
    buffer.redo();
    assert_eq!(buffer.text(), "one x");
}

#[test]
fn a_composition_replaces_the_selection_and_joins_the_text_only_when_committed() {
    let mut buffer = typed("abc");
    buffer.select(1, 2);
    buffer.compose("ni");
    buffer.compose("nih");
    assert_eq!((buffer.text(), buffer.composition()), ("ac", "nih"));
    buffer.insert("你好");
    assert_eq!((buffer.text(), buffer.composition()), ("a你好c", ""));
}

#[test]
fn random_edits_never_split_a_character_and_can_all_be_undone_and_redone() {
    let pieces = ["a", "bc ", "\u{301}", "\u{200d}", "👩", FAMILY, "🇳", "🇴", "\r\n", "ᄒ", "ᅡ", ".", "\u{0}"];
    let steps = [Step::Back, Step::Forward, Step::WordBack, Step::WordForward, Step::Start, Step::End];
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut buffer = EditBuffer { multiline: random.bool(), max_length: Some(24), ..EditBuffer::default() };
        buffer.set_text("start");
        for _ in 0..MAX_UNDO_STEPS / 2 {
            let (piece, step) = (random.choice(pieces).unwrap(), random.choice(steps).unwrap());
            match random.u8(..12) {
                0..4 => buffer.insert(piece),
                4 => buffer.paste(piece),
                5 => buffer.compose(piece),
                6 => buffer.delete(step),
                7 => buffer.step(step, random.bool()),
                8 => buffer.select(random.usize(..80), random.usize(..80)),
                9 => buffer.select_word(),
                10 => buffer.undo(),
                _ => buffer.redo(),
            }
            let Range { start, end } = buffer.selection();
            let is_between = |offset| offset == 0 || character_ends(buffer.text()).any(|end| end == offset);
            assert!(is_between(start) && is_between(end), "seed {seed}: {buffer:?}");
            assert!(buffer.text().chars().count() <= 24, "seed {seed}");
        }
        (0..MAX_UNDO_STEPS).for_each(|_| buffer.redo());
        let last = buffer.text().to_owned();
        (0..MAX_UNDO_STEPS).for_each(|_| buffer.undo());
        assert_eq!(buffer.text(), "start", "seed {seed}");
        (0..MAX_UNDO_STEPS).for_each(|_| buffer.redo());
        assert_eq!(buffer.text(), last, "seed {seed}");
    }
}
