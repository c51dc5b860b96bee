//! A face: one weight and style of a family, at no particular size.

use skrifa::Font;
use skrifa::font::attribute::{Attributes, Style};
use skrifa::font::name::NameId;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::{Subtable, Subtable0Pair, SubtableKind};

use crate::FontError;

pub(crate) struct Face {
    pub font: Font,
    pub family: String,
    pub weight: u16,
    pub italic: bool,
}

impl Face {
    /// The faces in a file: one, or for a variable font one for each named weight. Of a collection only the first
    /// font counts.
    pub fn read_all(bytes: Vec<u8>) -> Result<Vec<Self>, FontError> {
        let font = Font::new(bytes, 0).ok_or(FontError::NotAFont)?;
        if font.num_glyphs() == 0 || font.units_per_em() == 0 {
            return Err(FontError::NotAFont);
        }
        if !font.charmap().has_unicode() {
            return Err(FontError::NoUnicode);
        }
        let family = family_name(&font).ok_or(FontError::NoFamily)?;
        let face = |font: Font, attributes: Attributes| Self {
            font,
            family: family.clone(),
            weight: attributes.weight.value() as u16,
            italic: attributes.style != Style::Normal,
        };
        let instances = named_weights(&font);
        if instances.is_empty() {
            return Ok(vec![face(font.clone(), font.default_attributes())]);
        }
        let instance = |index| font.instance_builder().named_instance(index).build();
        Ok(instances.into_iter().map(|(index, attributes)| face(instance(index), attributes)).collect())
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        let glyph = self.font.charmap().map_unicode(character)?;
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
    let mut instances: Vec<_> =
        (0..font.named_instances().len()).map(|index| (index, Attributes::from_named_instance(font, index))).collect();
    instances.sort_by_key(|(_, attributes)| (kind(attributes), (attributes.width.percentage() - 100.0).abs() as u32));
    instances.dedup_by_key(|(_, attributes)| kind(attributes));
    instances
}
