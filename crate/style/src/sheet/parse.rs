//! Reads a style sheet. A rule or declaration that cannot be read is reported and left out, and the rest is kept.

use std::mem::take;

use footlight_paint::Rect;
use footlight_project::{Atom, Diagnostics, Feature, Location, ProjectPath};

use super::{Block, FontFace, Keyframes, MediaQuery, Rule, Sprite, StyleSheet};
use crate::dialect::{lists, require};
use crate::error::{Parsed, StyleError};
use crate::syntax::functions::NamedArguments;
use crate::syntax::{Grammar, Scanner, Types, WordKind, between_commas, words};
use crate::{Declarations, Dialect, SelectorList, Unit, Value};

impl StyleSheet {
    /// Reads `text`, which begins at `start`. Images are relative to that file.
    pub fn parse(text: &str, start: Location, diagnostics: &mut Diagnostics) -> Self {
        Self::parse_in(text, start, diagnostics, &Dialect::default())
    }

    /// [`StyleSheet::parse`] in some dialect.
    pub fn parse_in(text: &str, start: Location, diagnostics: &mut Diagnostics, dialect: &Dialect) -> Self {
        let scanner = Scanner::new(text, start, diagnostics);
        let mut reader = Reader { scanner, dialect, sheet: Self::default(), block: Block::default(), in_media: false };
        reader.statements();
        reader.sheet
    }
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    dialect: &'a Dialect,
    sheet: StyleSheet,
    block: Block,
    in_media: bool,
}

fn syntax(message: impl Into<String>) -> StyleError {
    StyleError::new("rcss-syntax", message)
}

impl Reader<'_> {
    fn statements(&mut self) {
        loop {
            let (prelude, end) = self.scanner.statement();
            if end == Some(b'{') {
                if let Err(error) = self.rule(&prelude) {
                    self.scanner.report(error);
                    self.scanner.skip_block();
                }
                continue;
            }
            if !prelude.is_empty() {
                self.scanner.report(syntax(format!("expected a rule, found `{prelude}`")));
            }
            match end {
                None => return self.end_block(),
                Some(b'}') if self.in_media => self.end_block(),
                Some(b'}') => self.scanner.report(syntax("this `}` closes nothing")),
                Some(_) => {}
            }
        }
    }

    fn end_block(&mut self) {
        self.sheet.blocks.push(take(&mut self.block));
        self.in_media = false;
    }

    /// Reads the block that `prelude` opens. On an error, none of it has been read.
    fn rule(&mut self, prelude: &str) -> Parsed<()> {
        let Some(at_rule) = prelude.strip_prefix('@') else {
            let start = self.scanner.offset();
            let selectors =
                SelectorList::parse_forgiving(prelude, self.dialect.target, &mut |error| self.scanner.report(error));
            self.block.rules.push(Rule {
                start,
                selectors,
                declarations: Declarations::scan(&mut self.scanner, self.dialect),
            });
            return Ok(());
        };
        let length = at_rule.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'-').count();
        let (keyword, rest) = (at_rule[..length].to_ascii_lowercase(), at_rule[length..].trim_ascii());
        let result = match keyword.as_str() {
            "media" => self.media(rest),
            "keyframes" => self.keyframes(rest),
            "decorator" => self.decorator(rest),
            "font-face" => require(self.dialect.target, Feature::FontFace)
                .map(|()| self.block.font_faces.extend(FontFace::scan(&mut self.scanner))),
            "spritesheet" => {
                self.sprite_sheet();
                Ok(())
            }
            _ => Err(syntax("RCSS has no such rule")),
        };
        result.map_err(|error| error.within(format_args!("{prelude}")))
    }

    fn media(&mut self, query: &str) -> Parsed<()> {
        if self.in_media {
            return Err(syntax("`@media` rules cannot be nested"));
        }
        let query = MediaQuery::parse(query, &mut |value| {
            self.dialect.check_functions(value).map_err(|lack| self.scanner.report(lack)).is_ok()
        })?;
        self.end_block();
        (self.block.query, self.block.start, self.in_media) = (query, Some(self.scanner.offset()), true);
        Ok(())
    }

    fn keyframes(&mut self, name: &str) -> Parsed<()> {
        if name.is_empty() {
            return Err(syntax("the name is missing"));
        }
        // A rule adds to an earlier one of its name in the same block, where CSS would replace it.
        let name = Atom::new(name);
        let earlier = self.block.keyframes.extract_if(.., |rule| rule.0 == name).next();
        let frames = earlier.map(|rule| rule.1.frames).unwrap_or_default();
        let mut keyframes = Keyframes { frames, location: self.scanner.location() };
        loop {
            match self.scanner.statement() {
                (times, Some(b'{')) => self.keyframe(&times, &mut keyframes.frames),
                (text, end) => {
                    if !text.is_empty() {
                        self.scanner.report(syntax(format!("expected a keyframe, found `{text}`")));
                    }
                    if end != Some(b';') {
                        break;
                    }
                }
            }
        }
        self.block.keyframes.push((name, keyframes));
        Ok(())
    }

    fn keyframe(&mut self, prelude: &str, frames: &mut Vec<(f32, Declarations)>) {
        let mut times = Vec::new();
        for time in between_commas(&words(prelude)) {
            match (time, time.first().map(|word| word.kind)) {
                ([word], _) if word.is("from") => times.push(0.0),
                ([word], _) if word.is("to") => times.push(1.0),
                ([_], Some(WordKind::Number(time @ 0.0..=1.0, Unit::Percent))) => times.push(time),
                _ => self.scanner.report(syntax(format!("in `{prelude}`: expected `from`, `to`, or 0% to 100%"))),
            }
        }
        let declarations = Declarations::scan(&mut self.scanner, self.dialect);
        for time in times {
            let index = frames.partition_point(|frame| frame.0 < time);
            match frames.get_mut(index) {
                Some(frame) if frame.0 == time => frame.1 = declarations.clone(),
                _ => frames.insert(index, (time, declarations.clone())),
            }
        }
    }

    fn decorator(&mut self, header: &str) -> Parsed<()> {
        let (name, kind) = header.split_once(':').ok_or_else(|| syntax("expected `@decorator name : type`"))?;
        if lists(&self.dialect.decorators, kind.trim_ascii()) {
            self.scanner.skip_block();
            self.block.decorators.push((Atom::new(name.trim_ascii()), Value::Absent));
            return Ok(());
        }
        let mut arguments = NamedArguments::of_decorator(kind.trim_ascii())?;
        let location = self.scanner.location();
        self.scanner.declarations(&mut |name, value| {
            self.dialect.check_functions(value)?;
            let (value, alphas) = self.dialect.read_alphas(value);
            arguments.set(name, &value, location.file).and(alphas)
        });
        match arguments.finish() {
            Ok(call) => self.block.decorators.push((Atom::new(name.trim_ascii()), call)),
            Err(error) => self.scanner.report_at(error.within(format_args!("@decorator {header}")), location),
        }
        Ok(())
    }

    fn sprite_sheet(&mut self) {
        let location = self.scanner.location();
        let (mut source, mut resolution, mut rects) = (Value::Absent, 1.0, Vec::new());
        self.scanner.declarations(&mut |name, value| {
            self.dialect.check_functions(value)?;
            match name {
                "src" => source = Grammar::NAME.parse_text(value, location.file)?,
                "resolution" => resolution = sprite_resolution(value)?,
                _ => rects.push((Atom::new(name), sprite_rect(value)?)),
            }
            Ok(())
        });
        let Value::Text(image) = source else {
            return self.scanner.report_at(syntax("this `@spritesheet` has no `src`"), location);
        };
        self.block.sprites.extend(rects.into_iter().map(|(name, rect)| (name, Sprite { image, rect, resolution })));
    }
}

fn sprite_resolution(text: &str) -> Parsed<f32> {
    match Grammar::One(&[], Types::RESOLUTION).parse_text(text, ProjectPath::NONE) {
        Ok(Value::Number(resolution, _)) if resolution > 0.0 => Ok(resolution),
        _ => Err(StyleError::value("expected a resolution above zero, such as `2x`")),
    }
}

fn sprite_rect(text: &str) -> Parsed<Rect> {
    let pixels = |kind| match kind {
        WordKind::Number(pixels, Unit::Px) | WordKind::Number(pixels @ 0.0, Unit::None) => Some(pixels),
        _ => None,
    };
    match words(text).iter().map(|word| pixels(word.kind)).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) => Ok(Rect::from_xywh(x, y, width, height)),
        _ => Err(StyleError::value("expected x, y, width and height, in px")),
    }
}
