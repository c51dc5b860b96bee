//! From the declarations that apply to an element, and what it inherits, to its computed style.

pub(crate) mod effects;
pub(crate) mod fields;
pub(crate) mod grid;

use std::cell::RefCell;
use std::rc::Rc;

use footlight_project::{Diagnostics, Location};
use footlight_text::Fonts;

use crate::property::{apply_inherited, apply_own, inherited_damage, own_damage};
use crate::{
    ComputedStyle, Damage, Declarations, FontKerning, FontStyle, Formula, List, Property, PropertySet, RuleSet,
    TextStyle, TransformOp, Units, Value, spares,
};

/// What computing a value can depend on.
pub(crate) struct Context<'a> {
    units: Units,
    line_height: f32,
    rules: Option<&'a RuleSet>,
    /// Those that the lengths computed so far depend on.
    formulas: RefCell<Vec<Rc<Formula>>>,
}

impl<'a> Context<'a> {
    fn new(units: Units, rules: Option<&'a RuleSet>) -> Self {
        Self { units, line_height: 0.0, rules, formulas: RefCell::default() }
    }
}

/// All that an element's style depends on, beside declarations and its parent.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    /// Its font size is not read: that comes from the element.
    pub units: Units,
    /// Whether the element is its document's root, whose own font size is `1rem`.
    pub is_root: bool,
    /// The loaded fonts.
    pub fonts: &'a Fonts,
    /// Where `@decorator` rules are found.
    pub rules: Option<&'a RuleSet>,
}

thread_local! {
    static INITIAL: ComputedStyle = initial_style();
}

fn initial_style() -> ComputedStyle {
    let context = Context::new(Units::default(), None);
    let mut text = TextStyle::default();
    let mut style = ComputedStyle {
        layout: Default::default(),
        text: Rc::default(),
        paint: Default::default(),
        transform: Default::default(),
        input: Default::default(),
        transition: List::default(),
        animation: List::default(),
        content: List::default(),
        formulas: List::default(),
    };
    for property in PropertySet::ALL.iter() {
        if property.is_text_style() {
            apply_inherited(&mut text, property, &property.initial(), &context);
        } else if !property.is_inherited() {
            apply_own(&mut style, property, &property.initial(), &context);
        }
    }
    // These read and animate as RmlUi's initial values. Only a grid or a ratio tells those from CSS's, which it needs.
    let layout = &mut style.layout;
    (layout.min_width, layout.min_height, layout.align_items, layout.justify_content) = Default::default();
    ComputedStyle { text: Rc::new(text), ..style }
}

impl Default for ComputedStyle {
    fn default() -> Self {
        INITIAL.with(Self::clone)
    }
}

impl ComputedStyle {
    /// The style that `layers` give a child of `parent`. Later layers win. If the inherited properties come out
    /// as the parent's or as the element's `previous` ones, those are shared.
    pub fn compute(
        layers: &[&Declarations],
        parent: &Rc<TextStyle>,
        previous: &Rc<TextStyle>,
        environment: Environment,
    ) -> Self {
        let (text, context) = Self::inherit(layers, parent, previous, environment);
        Self::with_own(layers, text, context)
    }

    /// The same for an element that had this style, and since then has only other `animated` values, which are the
    /// last of `layers`, or another `parent`. What depends on neither is kept, and so is not allocated again.
    pub fn step(
        &self,
        layers: &[&Declarations],
        animated: Option<&Declarations>,
        parent: &Rc<TextStyle>,
        environment: Environment,
    ) -> Self {
        let (text, context) = Self::inherit(layers, parent, &self.text, environment);
        if (text.font_size, text.line_height.px) == (self.text.font_size, self.text.line_height.px) {
            let mut style = Self { text: text.clone(), ..self.clone() };
            for (property, value) in animated.into_iter().flat_map(Declarations::iter) {
                apply_own(&mut style, property, value, &context);
            }
            // New formulas would pile up on the old ones.
            if context.formulas.borrow().is_empty() {
                return style;
            }
        }
        Self::with_own(layers, text, context)
    }

    /// The inherited properties, and what the others are then computed in.
    #[inline]
    fn inherit<'a>(
        layers: &[&Declarations],
        parent: &Rc<TextStyle>,
        previous: &Rc<TextStyle>,
        environment: Environment<'a>,
    ) -> (Rc<TextStyle>, Context<'a>) {
        let mut context = Context::new(environment.units, environment.rules);
        context.units.font_size = parent.font_size;
        if environment.is_root {
            context.units.root_font_size = Units::INITIAL_FONT_SIZE;
        }
        if let Some(size) = layers.iter().rev().find_map(|layer| layer.get(Property::FontSize)) {
            context.units.font_size = fields::font_size(size, &context);
        }
        if environment.is_root {
            context.units.root_font_size = context.units.font_size;
        }

        let declared = layers.iter().flat_map(|layer| layer.iter());
        let mut inherited = declared.filter(|(property, _)| property.is_text_style()).peekable();
        let text = if inherited.peek().is_some() || environment.is_root {
            let mut text = TextStyle::clone(parent);
            inherited.for_each(|(property, value)| apply_inherited(&mut text, property, value, &context));
            text.set_font_size(context.units.font_size, environment.fonts);
            let equal = [parent, previous].into_iter().find(|known| ***known == text);
            equal.cloned().unwrap_or_else(|| spares::share(text))
        } else {
            parent.clone()
        };
        context.line_height = text.line_height.px;
        (text, context)
    }

    #[inline]
    fn with_own(layers: &[&Declarations], text: Rc<TextStyle>, context: Context) -> Self {
        let (mut style, declared) = (Self { text, ..Self::default() }, layers.iter().flat_map(|layer| layer.iter()));
        declared.for_each(|(property, value)| apply_own(&mut style, property, value, &context));
        style.formulas = context.formulas.into_inner().into_iter().collect();
        style
    }

    /// The style that a block such as `display: block; width: 2em` gives a child of `parent`.
    /// Declarations that cannot be read are left out.
    pub fn from_rcss(text: &str, parent: &Self, fonts: &Fonts) -> Self {
        let declarations =
            Declarations::parse(text, Location::default(), Default::default(), &mut Diagnostics::default());
        let environment = Environment { units: Units::default(), is_root: false, fonts, rules: None };
        Self::compute(&[&declarations], &parent.text, &parent.text, environment)
    }

    /// What changing from this style to `new` makes stale.
    pub fn damage(&self, new: &Self) -> Damage {
        let mut damage = own_damage(self, new) | self.text.damage(&new.text);
        if self.transform.animated != new.transform.animated {
            damage |= Damage::TRANSFORM;
        }
        if self.contains_absolute() != new.contains_absolute() {
            damage |= Damage::LAYOUT;
        }
        if self.is_stacking_context() != new.is_stacking_context() {
            damage |= Damage::STACKING;
        }
        damage
    }
}

impl TextStyle {
    /// Sets the font size, and what follows from it.
    fn set_font_size(&mut self, size: f32, fonts: &Fonts) {
        self.font_size = size;
        if let Some(factor) = self.line_height.factor {
            self.line_height.px = factor * size;
        }
        let font = fonts.resolve(self.font_family, self.font_weight, self.font_style == FontStyle::Italic, size);
        self.font = font.map(|font| match self.font_kerning {
            FontKerning::Auto => font,
            kerning => font.with_kerning(kerning == FontKerning::Normal),
        });
    }

    /// What changing from these inherited properties to `new` makes stale.
    pub fn damage(&self, new: &Self) -> Damage {
        if std::ptr::eq(self, new) {
            return Damage::empty();
        }
        let font = if self.font == new.font { Damage::empty() } else { Damage::LAYOUT | Damage::PAINT };
        font | inherited_damage(self, new)
    }
}

impl Value {
    /// A value of `transform`, computed.
    pub fn to_transform(&self, units: Units) -> List<TransformOp> {
        let context = Context::new(units, None);
        let operations = effects::transforms(self, &context);
        // With no style to own them, formulas stay for good. Equal ones are stored once.
        let formulas = context.formulas.into_inner().into_iter().filter_map(Rc::into_inner);
        formulas.for_each(std::mem::forget);
        operations
    }
}
