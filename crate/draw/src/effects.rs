//! Filters, backdrop filters and masks: the layers around an element and all that it holds.
//!
//! Such an element is a stacking context, so what it holds directly follows it in paint order. As in RmlUi, its layer
//! spans only its own box, its shadows and the reach of its filters: children that overflow further are cut off.

use footlight_dom::NodeId;
use footlight_paint::{DisplayList, Filter, Filtered, Rect, Span};
use footlight_style::{Filter as Declared, PaintStyle};

use crate::scene::Scene;

/// What an element with effects stores, besides its own primitives.
#[derive(Default)]
pub(crate) struct Effects {
    /// From the element's corner.
    pub layer_area: Rect,
    pub backdrop_area: Rect,
    pub filters: Vec<Filter>,
    pub backdrop_filters: Vec<Filter>,
    /// The shape that the backdrop shows through.
    pub window: Span,
    pub mask: Span,
    pub has_mask: bool,
}

impl Effects {
    pub fn are_in(style: &PaintStyle) -> bool {
        !(style.filter.is_empty() && style.backdrop_filter.is_empty() && style.mask_image.is_empty())
    }

    pub fn release(mut self, list: &mut DisplayList) {
        list.store(&mut self.window, &[]);
        list.store(&mut self.mask, &[]);
    }
}

pub(crate) fn filter(declared: &Declared) -> Filter {
    match *declared {
        Declared::Blur { sigma } => Filter::Blur { sigma },
        Declared::Brightness(amount) => Filter::brightness(amount),
        Declared::Contrast(amount) => Filter::contrast(amount),
        Declared::DropShadow { color, offset, sigma } => Filter::DropShadow { color, offset, sigma },
        Declared::Grayscale(amount) => Filter::grayscale(amount),
        Declared::HueRotate(angle) => Filter::hue_rotate(angle),
        Declared::Invert(amount) => Filter::invert(amount),
        Declared::Opacity(amount) => Filter::opacity(amount),
        Declared::Saturate(amount) => Filter::saturate(amount),
        Declared::Sepia(amount) => Filter::sepia(amount),
    }
}

impl Scene {
    /// The elements whose layer was one too deep, since this was last asked. They are drawn without it.
    pub fn take_refused_layers(&mut self) -> Vec<NodeId> {
        std::mem::take(&mut self.refused_layers)
    }

    /// Puts the shown nodes' primitives into the display list in paint order, with the layers around them.
    pub(crate) fn emit(&mut self) {
        self.has_layers = self.shown.iter().any(|shown| self.records[shown.node].effects.is_some());
        let Self { list, records, shown, order, refused_layers, has_layers, .. } = self;
        // For each open layer, its element and the place in paint order of the last node in it.
        let mut open = smallvec::SmallVec::<[(usize, usize); DisplayList::MAX_LAYER_DEPTH]>::new();
        for (place, index) in order.back_to_front().enumerate() {
            let (each, record) = (&shown[index], &records[shown[index].node]);
            if let Some(effects) = &record.effects {
                let filtered = |area, filters| Filtered { area, filters, placement: each.placement };
                let backdrop = (!effects.backdrop_filters.is_empty()).then(|| {
                    list.backdrop(&effects.window, filtered(effects.backdrop_area, &effects.backdrop_filters))
                });
                let wants_layer = effects.has_mask || !effects.filters.is_empty();
                if open.len() == DisplayList::MAX_LAYER_DEPTH {
                    if !refused_layers.contains(&each.node) {
                        refused_layers.push(each.node);
                    }
                } else if wants_layer {
                    list.begin_layer(filtered(effects.layer_area, &effects.filters), backdrop);
                    open.push((index, place + each.descendants as usize));
                } else if let Some(backdrop) = backdrop {
                    list.draw_backdrop(backdrop);
                }
            }
            if !(record.is_blank && *has_layers) {
                shown[index].placement_row = list.draw(&record.span, each.placement);
            }

            while let Some(&(index, _)) = open.last().filter(|&&(_, last)| last == place) {
                if let Some(effects) = records[shown[index].node].effects.as_ref().filter(|effects| effects.has_mask) {
                    list.begin_mask();
                    list.draw(&effects.mask, shown[index].placement);
                }
                list.end_layer();
                open.pop();
            }
        }
    }
}
