//! A face: one weight and style of a family, at no particular size.

use footlight_project::Atom;
use skrifa::Font;
use skrifa::font::attribute::{Attributes, Style};
use skrifa::font::name::NameId;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::{Subtable, Subtable0Pair, SubtableKind};

use crate::FontError;

/// What `@font-face` says of a font file, in place of what the file says of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceAlias {
    /// The name that style sheets know it by.
    pub family: Atom,
    /// The least and greatest weight that it serves.
    pub weight: Option<[u16; 2]>,
    /// Whether it is the italic face.
    pub italic: Option<bool>,
    /// The first and last code point of each range that it is used for; empty for all.
    pub ranges: Vec<[u32; 2]>,
}

pub(crate) struct Face {
    pub font: Font,
    pub family: String,
    pub weight: u16,
    pub italic: bool,
    pub has_color: bool,
    /// Whether it was loaded under a [`FaceAlias`].
    pub is_aliased: bool,
    /// See [`FaceAlias::ranges`].
    pub ranges: Vec<[u32; 2]>,
}

impl Face {
    /// The faces in a file: one, or for a variable font one for each named weight. Of a collection only the first
    /// font counts.
    pub fn read_all(bytes: Vec<u8>, alias: Option<&FaceAlias>) -> Result<Vec<Self>, FontError> {
        let font = Font::new(bytes, 0).ok_or(FontError::NotAFont)?;
        if font.num_glyphs() == 0 || font.units_per_em() == 0 {
            return Err(FontError::NotAFont);
        }
        if !font.charmap().has_unicode() {
            return Err(FontError::NoUnicode);
        }
        let family = alias.map(|alias| alias.family.as_str().to_owned());
        let family = family.or_else(|| family_name(&font)).ok_or(FontError::NoFamily)?;
        let [least, greatest] = alias.and_then(|alias| alias.weight).unwrap_or([0, u16::MAX]);
        let has_color = !font.color_glyphs().is_empty() || !font.bitmap_strikes().is_empty();
        let face = |font: Font, attributes: Attributes| Self {
            font,
            family: family.clone(),
            weight: (attributes.weight.value() as u16).max(least).min(greatest),
            italic: alias.and_then(|alias| alias.italic).unwrap_or(attributes.style != Style::Normal),
            has_color,
            is_aliased: alias.is_some(),
            ranges: alias.map(|alias| alias.ranges.clone()).unwrap_or_default(),
        };
        let mut instances = named_weights(&font);
        instances.retain(|(_, attributes)| (least..=greatest).contains(&(attributes.weight.value() as u16)));
        if instances.is_empty() {
            return Ok(vec![face(font.clone(), font.default_attributes())]);
        }
        let instance = |index| font.instance_builder().named_instance(index).build();
        Ok(instances.into_iter().map(|(index, attributes)| face(instance(index), attributes)).collect())
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        let holds = |&[first, last]: &[u32; 2]| (first..=last).contains(&character.into());
        let is_used = self.ranges.is_empty() || self.ranges.iter().any(holds);
        let glyph = self.font.charmap().map_unicode(character).filter(|_| is_used)?;
        u16::try_from(glyph.to_u32()).ok().filter(|&glyph| glyph != 0)
    }

    /// The `kern` table's value for a pair, in font units. Like FreeType, this does not read `GPOS`.
    pub fn kerning(&self, left: char, right: char) -> i32 {
        let Ok(table) = self.font.tables().kern() else { return 0 };
        let (Some(left), Some(right)) = (self.glyph(left), self.glyph(right)) else { return 0 };
        let value = |pairs: &[Subtable0Pair]| {
            let index =
                pairs.binary_search_by_key(&(left, right), |pair| (pair.left().to_u16(), pair.right().to_u16()));
            Some(i32::from(pairs.get(index.ok()?)?.value()))
        };
        table
            .subtables()
            .flatten()
            .filter_map(|subtable| value(pairs_within_length(&subtable)?))
            .fold(0, i32::saturating_add)
    }
}

/// A horizontal subtable's pairs. In a long one, such as Open Sans's, the 16-bit length has overflowed; FreeType
/// believes it, and so sees only the first pairs.
fn pairs_within_length<'a>(subtable: &Subtable<'a>) -> Option<&'a [Subtable0Pair]> {
    const HEADER_BYTES: usize = 14;
    let (Subtable::Ot(header), Ok(SubtableKind::Format0(body))) = (subtable, subtable.kind()) else { return None };
    let count = usize::from(header.length()).saturating_sub(HEADER_BYTES) / size_of::<Subtable0Pair>();
    let pairs = body.pairs();
    (subtable.is_horizontal() && !subtable.is_cross_stream()).then(|| &pairs[..count.min(pairs.len())])
}

fn family_name(font: &Font) -> Option<String> {
    [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]
        .into_iter()
        .find_map(|id| Some(font.names().get(id)?.english_or_first()?.name().chars().collect()))
}

/// For each weight and style among a variable font's named instances, the instance nearest to normal width.
fn named_weights(font: &Font) -> Vec<(u32, Attributes)> {
    let kind = |attributes: &Attributes| (attributes.weight.value() as u16, attributes.style != Style::Normal);
    let oddness = |attributes: &Attributes| (attributes.width.percentage() - 100.0).abs();
    let mut instances: Vec<(u32, Attributes)> = Vec::new();
    for index in 0..font.named_instances().len() {
        let new = Attributes::from_named_instance(font, index);
        match instances.binary_search_by_key(&kind(&new), |(_, known)| kind(known)) {
            Ok(at) if oddness(&new) < oddness(&instances[at].1) => instances[at] = (index, new),
            Ok(_) => {}
            Err(at) => instances.insert(at, (index, new)),
        }
    }
    instances
}
