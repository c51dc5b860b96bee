//! Each figure in the docs' table is a link to a source file, whose title names the constant.

use std::fs::read_to_string;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

/// Such as `1,000` or `16 MiB`.
fn figure(text: &str) -> f64 {
    let (number, unit) = text.split_once(' ').unwrap_or((text, ""));
    let power = ["KiB", "MiB", "GiB"].iter().position(|each| *each == unit).map_or(0, |index| index as i32 + 1);
    number.replace(',', "").parse::<f64>().unwrap() * 1024_f64.powi(power)
}

/// Of a constant that is a number, or a shift such as `16 << 20`.
fn value(source: &str, name: &str) -> Option<f64> {
    let expression = source.split_once(&format!("const {name}:"))?.1.split_once("= ")?.1.split_once(';')?.0;
    let (number, shift) = expression.split_once(" << ").unwrap_or((expression, "0"));
    Some(number.replace('_', "").parse::<f64>().ok()? * 2_f64.powi(shift.parse().ok()?))
}

#[test]
fn each_limit_in_the_docs_is_the_constant_that_it_names() {
    let page = read_to_string(format!("{DOCS}/limits.md")).unwrap();
    let cells = page
        .split("## How they are tested")
        .next()
        .unwrap()
        .lines()
        .filter(|row| row.starts_with("| "))
        .filter_map(|row| row.split(" | ").nth(1));
    let cells: Vec<_> = cells.filter(|cell| *cell != "At most").collect();
    assert!(cells.len() > 50);
    for cell in cells {
        let link = cell.strip_prefix('[').and_then(|link| link.strip_suffix("\")")).expect(cell);
        let (text, (file, name)) =
            link.split_once("](").map(|(text, to)| (text, to.split_once(" \"").unwrap())).unwrap();
        assert_eq!(value(&read_to_string(format!("{DOCS}/{file}")).expect(file), name), Some(figure(text)), "{cell}");
    }
}
