//! Where lines may break. The rules are those of UAX #14.

use footlight_text::{is_inseparable, lengthen, unbreakable_length};

/// `expected` has a bar wherever a line may break.
#[track_caller]
fn assert_breaks(expected: &str) {
    let text = expected.replace('|', "");
    let (mut pieces, mut rest) = (Vec::new(), text.as_str());
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(unbreakable_length(rest));
        assert!(!piece.is_empty());
        pieces.push(piece);
    }
    assert_eq!(pieces.join("|"), expected);
}

#[test]
fn chinese_breaks_between_characters_but_keeps_punctuation_with_its_own() {
    assert_breaks("今|天|很|好"); // LB31
    assert_breaks("好，|好。|好！|好？|好、|好"); // LB13
    assert_breaks("去|《公|园》|玩|（真|的）。|好"); // LB14, LB13
    assert_breaks("等……|好"); // LB22
    assert_breaks("价|格|￥100|或|50％|吧"); // LB25
    assert_breaks("用|Rust|写|v1.5|版"); // LB28, LB23, LB25
    assert_breaks("不\u{2060}断|行"); // LB11
}

#[test]
fn japanese_starts_no_line_with_a_small_kana_or_a_mark_of_length_or_repetition() {
    assert_breaks("ちょっ|と|コー|ヒー|を、|「人々」|で|す。"); // LB21
    assert_breaks("か\u{3099}|き"); // LB9
}

#[test]
fn thai_breaks_only_where_a_syllable_starts() {
    assert_breaks("ภา|ษา|ไทย|ไม่|มี|ช่อง|ว่าง");
    assert_breaks("ประ|เทศ|เป็น|มิตร");
    assert_breaks("ความ|รัก|หมา|กลับ|บ้าน");
    assert_breaks("เปลี่ยน|ศักดิ์|ดีๆ|ครับ");
    assert_breaks("คน\u{200b}|ลง"); // LB8
}

#[test]
fn other_scripts_and_emoji_sequences_stay_whole() {
    ["well-known/été", "مرحبا،عالم", "שלום־עולם", "हिन्दी।", "한국어"].into_iter().for_each(assert_breaks);
    assert_breaks("👩\u{200d}🚀|👍🏽|🇯🇵|🇯🇵"); // LB8a, LB30b, LB30a
    assert_eq!(unbreakable_length("été 好"), "été".len());
}

#[test]
fn a_break_is_found_however_far_off_it_is() {
    for length in 40..300 {
        assert_breaks(&format!("{}|好。|好", "é".repeat(length)));
        assert_breaks(&format!("{}|好。", "e".repeat(length)));
    }
}

#[test]
fn elements_do_not_part_what_the_rules_keep_together() {
    let pairs = [('好', '。'), ('「', '好'), ('ع', 'ر'), ('好', '好'), ('a', 'é'), ('ع', ' ')];
    assert_eq!(pairs.map(|(before, after)| is_inseparable(before, after)), [true, true, true, false, false, false]);
}

#[test]
fn the_pseudo_locale_doubles_whole_letters_and_keeps_the_spaces() {
    assert_eq!(lengthen(" Play again\n"), " [Pllayy agaainn]\n");
    assert_eq!(lengthen("开始游戏 42"), "[开始始游戏戏 42]");
    assert_eq!(lengthen("ae\u{301}"), "[ae\u{301}e\u{301}]");
    assert_eq!(lengthen(" \n"), " \n");
}
