//! Computes the fields that hold lists of functions. Arguments are in the order of their signatures.

use std::array;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat4, Vec2, Vec3};

use super::Context;
use super::fields::{color, image, keyword, length, name, optional_color, scalar};
use crate::ImageOrientation::{FlipHorizontal, FlipVertical};
use crate::syntax::names_image;
use crate::{
    BoxShadow, ColorStop, Decorator, DecoratorKind, Filter, FontEffect, GradientShape, Length, List, PaintArea,
    RadialSize, Tile, TransformOp, Unit, Value,
};

fn function_name(call: &Value) -> &'static str {
    if let Value::Call(signature, _) = call { signature.name } else { "" }
}

fn vector(parts: &Value, first: usize, context: &Context) -> Vec2 {
    Vec2::new(scalar(parts.item(first), context), scalar(parts.item(first + 1), context))
}

fn position(parts: &Value, first: usize, context: &Context) -> [Length; 2] {
    [first, first + 1].map(|index| length(parts.item(index), context))
}

pub(crate) fn transforms(value: &Value, context: &Context) -> List<TransformOp> {
    List::of_items(value, |call| transform(call, context))
}

fn transform(call: &Value, context: &Context) -> Option<TransformOp> {
    let number = |index| scalar(call.item(index), context);
    let triple = || Vec3::from_array(array::from_fn(number));
    let [x, y] = position(call, 0, context);
    let first = number(0);
    Some(match function_name(call) {
        "translate" | "translate3d" => TransformOp::Translate { x, y, z: number(2) },
        "translateX" => TransformOp::Translate { x, y: Length::ZERO, z: 0.0 },
        "translateY" => TransformOp::Translate { x: Length::ZERO, y: x, z: 0.0 },
        "translateZ" => TransformOp::Translate { x: Length::ZERO, y: Length::ZERO, z: first },
        "scale" => TransformOp::Scale(Vec3::new(first, if y.is_auto() { first } else { number(1) }, 1.0)),
        "scaleX" => TransformOp::Scale(Vec3::ONE.with_x(first)),
        "scaleY" => TransformOp::Scale(Vec3::ONE.with_y(first)),
        "scaleZ" => TransformOp::Scale(Vec3::ONE.with_z(first)),
        "scale3d" => TransformOp::Scale(triple()),
        "rotate" | "rotateZ" => TransformOp::Rotate { axis: Vec3::Z, angle: first },
        "rotateX" => TransformOp::Rotate { axis: Vec3::X, angle: first },
        "rotateY" => TransformOp::Rotate { axis: Vec3::Y, angle: first },
        "rotate3d" => TransformOp::Rotate { axis: triple().try_normalize()?, angle: number(3) },
        "skew" => TransformOp::Skew(vector(call, 0, context)),
        "skewX" => TransformOp::SkewX(first),
        "skewY" => TransformOp::SkewY(first),
        "perspective" => TransformOp::Perspective(first),
        "matrix" => {
            let [a, b, c, d, e, f] = array::from_fn(number);
            Mat4::from_cols_array(&[a, b, 0., 0., c, d, 0., 0., 0., 0., 1., 0., e, f, 0., 1.]).into()
        }
        "matrix3d" => Mat4::from_cols_array(&array::from_fn(number)).into(),
        _ => return None,
    })
}

pub(crate) fn filters(value: &Value, context: &Context) -> List<Filter> {
    let filter = |call: &Value| {
        let (parts, amount) = (call.item(0), scalar(call.item(0), context));
        Some(match function_name(call) {
            "blur" => Filter::Blur { sigma: amount },
            "brightness" => Filter::Brightness(amount),
            "contrast" => Filter::Contrast(amount),
            "drop-shadow" => Filter::DropShadow {
                color: color(parts.item(0), context),
                offset: vector(parts, 1, context),
                sigma: scalar(parts.item(3), context),
            },
            "grayscale" => Filter::Grayscale(amount),
            "hue-rotate" => Filter::HueRotate(amount),
            "invert" => Filter::Invert(amount),
            "opacity" => Filter::Opacity(amount),
            "saturate" => Filter::Saturate(amount),
            "sepia" => Filter::Sepia(amount),
            _ => return None,
        })
    };
    List::of_items(value, filter)
}

pub(crate) fn box_shadows(value: &Value, context: &Context) -> List<BoxShadow> {
    let shadow = |parts: &Value| BoxShadow {
        color: color(parts.item(0), context),
        offset: vector(parts, 1, context),
        blur: scalar(parts.item(3), context),
        spread: scalar(parts.item(4), context),
        inset: parts.item(5).keyword() == "inset",
    };
    List::of_items(value, |parts| Some(shadow(parts)))
}

pub(crate) fn font_effects(value: &Value, context: &Context) -> List<FontEffect> {
    let effect = |call: &Value| {
        let parts = call.item(0);
        let color = color(parts.items().last()?, context);
        let vector = |first| Vec2::from([first, first + 1].map(|index| parts.item(index).whole_number(&context.units)));
        let Vec2 { x: width, y: blur } = vector(0);
        Some(match function_name(call) {
            "blur" => FontEffect::Blur { width, color },
            "glow" => {
                let blur = if blur < 0.0 { width } else { blur };
                FontEffect::Glow { outline: width, blur, offset: vector(2), color }
            }
            "outline" => FontEffect::Outline { width, color },
            "shadow" => FontEffect::Shadow { offset: vector(0), color },
            _ => return None,
        })
    };
    List::of_items(value, effect)
}

pub(crate) fn decorators(value: &Value, context: &Context) -> List<Decorator> {
    layers(value, context, PaintArea::PaddingBox)
}

pub(crate) fn masks(value: &Value, context: &Context) -> List<Decorator> {
    layers(value, context, PaintArea::BorderBox)
}

fn layers(value: &Value, context: &Context, default_area: PaintArea) -> List<Decorator> {
    let layer = |layer: &Value| {
        let call = match layer.item(0) {
            Value::Text(text) => context.rules?.decorator(text.name)?,
            call => call,
        };
        let area = if *layer.item(1) == Value::Absent { default_area } else { keyword(layer.item(1), context) };
        Some(Decorator { kind: decorator(call, context)?, area })
    };
    List::of_items(value, layer)
}

fn decorator(call: &Value, context: &Context) -> Option<DecoratorKind> {
    let parts = call.item(0);
    let tile = |index| {
        let parts = Some(call.item(index)).filter(|tile| names_image(tile))?;
        Some(Tile { source: image(parts.item(0), context)?, orientation: keyword(parts.item(1), context) })
    };
    // A side with no image mirrors the opposite one. RmlUi mirrors the end of `tiled-vertical` sideways too.
    let side = |own, opposite, orientation| tile(own).or_else(|| Some(Tile { orientation, ..tile(opposite)? }));
    let row =
        |left| Some([side(left, left + 2, FlipHorizontal)?, tile(left + 1)?, side(left + 2, left, FlipHorizontal)?]);
    let straight = |vertical, first| {
        let [start, stop] = [first, first + 1].map(|index| color(parts.item(index), context));
        DecoratorKind::StraightGradient { vertical, start, stop }
    };
    let function = function_name(call);
    let gradient = |shape| DecoratorKind::Gradient {
        shape,
        repeating: function.starts_with("repeating-"),
        stops: List::of_items(call.item(1), |stop| Some(color_stop(stop, context))),
    };
    Some(match function.trim_start_matches("repeating-") {
        "image" => DecoratorKind::Image {
            tile: tile(0)?,
            fit: keyword(parts.item(2), context),
            align: position(parts, 3, context),
        },
        "tiled-horizontal" => DecoratorKind::TiledHorizontal(row(0)?),
        "tiled-vertical" => DecoratorKind::TiledVertical(row(0)?),
        "tiled-box" => {
            let (top, [left, center, right], bottom) = (side(1, 7, FlipVertical)?, row(3)?, side(7, 1, FlipVertical)?);
            DecoratorKind::TiledBox(Box::new([
                tile(0)?,
                top,
                tile(2)?,
                left,
                center,
                right,
                tile(6)?,
                bottom,
                tile(8)?,
            ]))
        }
        "ninepatch" => {
            let edges: [Length; 4] = array::from_fn(|side| match *call.item(2).item(side) {
                Value::Number(factor, Unit::None) => Length::Percent(factor),
                ref edge => length(edge, context),
            });
            let given = edges.iter().any(|edge| edge.resolve_or_zero(1.0) != 0.0);
            let (outer, inner) = (name(parts, context), name(call.item(1), context));
            DecoratorKind::Ninepatch { outer, inner, edges: given.then(|| edges.into()) }
        }
        "horizontal-gradient" => straight(false, 0),
        "vertical-gradient" => straight(true, 0),
        "gradient" => straight(parts.item(0).keyword() == "vertical", 1),
        "linear-gradient" => gradient(linear_shape(parts, context)),
        "radial-gradient" => gradient(radial_shape(parts, context)),
        "conic-gradient" => {
            gradient(GradientShape::Conic { from: scalar(parts.item(1), context), center: position(parts, 3, context) })
        }
        "shader" => DecoratorKind::Shader(name(parts, context)),
        "text" => DecoratorKind::Text {
            text: match crate::content::compute(parts.item(0), context).first()? {
                crate::ContentPiece::Text(text) => text.clone(),
                crate::ContentPiece::Attribute(..) => return None,
            },
            color: optional_color(parts.item(1), context),
            align: position(parts, 2, context),
        },
        "svg" => DecoratorKind::Svg {
            source: image(parts.item(0), context)?,
            crop_to_content: parts.item(1).keyword() == "crop-to-content",
        },
        _ => return None,
    })
}

fn linear_shape(parts: &Value, context: &Context) -> GradientShape {
    let angle = match (parts.item(2).keyword(), parts.item(3).keyword()) {
        ("", "") => scalar(parts.item(0), context),
        ("", "top") => 0.0,
        ("right", "") => FRAC_PI_2,
        ("", _) => PI,
        (_, "") => PI + FRAC_PI_2,
        (x, y) => return GradientShape::LinearToCorner { right: x == "right", bottom: y == "bottom" },
    };
    GradientShape::Linear { angle }
}

fn radial_shape(parts: &Value, context: &Context) -> GradientShape {
    let (size, one_radius) = match position(parts, 1, context) {
        [Length::Auto, _] => (RadialSize::Extent(keyword(parts.item(1), context)), false),
        [radius, Length::Auto] => (RadialSize::Radii([radius; 2]), true),
        radii => (RadialSize::Radii(radii), false),
    };
    let circle = parts.item(0).keyword() == "circle" || (one_radius && parts.item(0).keyword().is_empty());
    GradientShape::Radial { circle, size, center: position(parts, 4, context) }
}

fn color_stop(stop: &Value, context: &Context) -> ColorStop {
    let position = match stop.item(1) {
        angle @ Value::Number(_, unit) if unit.is_angle() => Length::Percent(scalar(angle, context) / TAU),
        Value::Math(math) if math.has_unit(Unit::is_angle) => Length::Percent(math.evaluate(&context.units, TAU) / TAU),
        position => length(position, context),
    };
    ColorStop { color: color(stop.item(0), context), position }
}
