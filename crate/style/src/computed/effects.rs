//! Computed decorators, filters, shadows and font effects. Lengths are in pixels and angles in radians.

use std::rc::Rc;

use footlight_paint::{Color, Edges, Vec2};
use footlight_project::{Atom, ProjectPath};

use super::{ImageFit, ImageOrientation, Length, List, PaintArea, RadialExtent};

/// An image named in a style sheet: a sprite of the document if one has this name, else a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageSource {
    /// The sprite's name or the path, as written.
    pub name: Atom,
    /// The file that `name` is relative to.
    pub base: ProjectPath,
}

/// One image of a decorator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// What to draw.
    pub source: ImageSource,
    /// How it is flipped.
    pub orientation: ImageOrientation,
}

/// One layer of `decorator` or `mask-image`. The first in a list is on top.
#[derive(Clone, Debug, PartialEq)]
pub struct Decorator {
    /// What is drawn.
    pub kind: DecoratorKind,
    /// Where it is drawn.
    pub area: PaintArea,
}

/// The built-in decorators. An `align` is an offset, in which percentages are of the free space.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum DecoratorKind {
    /// `image`
    Image { tile: Tile, fit: ImageFit, align: [Length; 2] },
    /// `tiled-horizontal`: left, centre, right.
    TiledHorizontal([Tile; 3]),
    /// `tiled-vertical`: top, centre, bottom.
    TiledVertical([Tile; 3]),
    /// `tiled-box`: three rows of three, from the top left.
    TiledBox(Box<[Tile; 9]>),
    /// `ninepatch`, from two sprites. Percentages in `edges` are of each edge's natural size.
    Ninepatch { outer: Atom, inner: Atom, edges: Option<Edges<Length>> },
    /// `horizontal-gradient` and `vertical-gradient`
    StraightGradient { vertical: bool, start: Color, stop: Color },
    /// `linear-gradient`, `radial-gradient`, `conic-gradient` and their repeating forms.
    Gradient { shape: GradientShape, repeating: bool, stops: List<ColorStop> },
    /// `shader`, by name.
    Shader(Atom),
    /// `text`, with its entities not yet decoded. Without a colour it takes the element's.
    Text { text: Rc<str>, color: Option<Color>, align: [Length; 2] },
    /// `svg`
    Svg { source: ImageSource, crop_to_content: bool },
}

/// The line along which a gradient's stops lie.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum GradientShape {
    /// At an angle clockwise from straight up.
    Linear { angle: f32 },
    /// Towards a corner.
    LinearToCorner { right: bool, bottom: bool },
    /// Outwards from `center`.
    Radial { circle: bool, size: RadialSize, center: [Length; 2] },
    /// Clockwise around `center`, starting `from` radians after straight up.
    Conic { from: f32, center: [Length; 2] },
}

/// Where a radial gradient ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RadialSize {
    /// At a side or corner of the box.
    Extent(RadialExtent),
    /// At these horizontal and vertical radii.
    Radii([Length; 2]),
}

/// A colour on a gradient's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorStop {
    /// The colour there.
    pub color: Color,
    /// `Auto` spaces it evenly between its neighbours. An angle is given as a percentage of a turn.
    pub position: Length,
}

/// One function of `filter` or `backdrop-filter`. An amount of 100% is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Filter {
    Blur { sigma: f32 },
    Brightness(f32),
    Contrast(f32),
    DropShadow { color: Color, offset: Vec2, sigma: f32 },
    Grayscale(f32),
    HueRotate(f32),
    Invert(f32),
    Opacity(f32),
    Saturate(f32),
    Sepia(f32),
}

/// One shadow of `box-shadow`. The first in a list is on top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct BoxShadow {
    pub color: Color,
    pub offset: Vec2,
    /// The blur radius: twice the standard deviation.
    pub blur: f32,
    pub spread: f32,
    pub inset: bool,
}

/// One layer of `font-effect`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum FontEffect {
    Blur { width: f32, color: Color },
    Glow { outline: f32, blur: f32, offset: Vec2, color: Color },
    Outline { width: f32, color: Color },
    Shadow { offset: Vec2, color: Color },
}
