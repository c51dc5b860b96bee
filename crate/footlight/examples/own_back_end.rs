//! Walks the display list with a back end of its own, and no wgpu: a plain rasteriser that writes a PNG.
//!
//! `cargo run -p footlight --example own_back_end -- assets/fonts/OpenSans-Regular.ttf out.png`
//!
//! It draws boxes, borders, text and images, with their transforms, clips and opacity, at one sample a pixel. It leaves
//! out gradients, shadows and what `DisplayList::commands` says of layers.

use footlight::paint::{Atlas, BoxShape, Clip, Projection, Shape, Texture, Vec4};
use footlight::project::MemoryFiles;
use footlight::{Color, DisplayList, FrameTime, Image, ProjectPath, Rect, Runtime, Vec2};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const DOCUMENT: &str = r#"<rml><head><style>
    body { width: 100%; height: 100%; font-family: Open Sans; font-size: 28px; color: white; background-color: #123; }
    div { position: absolute; left: 20px; top: 20px; }
    #card { width: 340px; height: 120px; padding: 16px; overflow: hidden; clip: always;
            background-color: #036; border: 4px #fc0; border-radius: 20px; }
    #stripe { left: 240px; top: 100px; width: 200px; height: 30px; background-color: #f00; opacity: 0.5;
              transform: rotate(-45deg); }
</style></head><body><div id="card">Drawn with no wgpu<div id="stripe"/></div></body></rml>"#;

fn main() -> Result {
    let mut arguments = std::env::args_os().skip(1);
    let (font, out) = arguments.next().zip(arguments.next()).ok_or("give OpenSans-Regular.ttf, and a PNG to write")?;
    Ok(std::fs::write(out, picture(&std::fs::read(font)?)?.to_png()?)?)
}

fn picture(font: &[u8]) -> Result<Image> {
    let (mut ui, mut files) = (Runtime::new(), MemoryFiles::default());
    files.insert(ProjectPath::new("card.rml")?, DOCUMENT);
    ui.set_source(files);
    ui.add_font(font, false)?;
    ui.set_size(Vec2::new(420.0, 200.0))?;
    let document = ui.load("card.rml")?;
    ui.show(document)?;
    ui.begin_frame(FrameTime::Fixed(0.0));
    ui.complete_frame();
    draw(ui.display_list())
}

fn draw(list: &DisplayList) -> Result<Image> {
    let (width, height) = (list.size.x as usize, list.size.y as usize);
    let mut canvas = vec![Vec4::ZERO; width * height];
    for quad in list.order().iter() {
        let primitive = list.primitives()[quad.primitive as usize];
        let placement = list.placements[quad.placement as usize];
        let (rect, shape) = (primitive.rect().translate(placement.offset), primitive.shape());
        let opacity = list.opacities[placement.opacity as usize];
        let projection = Projection::new(&list.transforms[placement.transform as usize]);
        let Some(inverse) = projection.inverse() else { continue };

        let Rect { min, max } = projection.bounds(rect).intersect(Rect::new(Vec2::ZERO, list.size));
        for y in min.y as usize..height.min(max.y.ceil() as usize) {
            for x in min.x as usize..width.min(max.x.ceil() as usize) {
                let pixel = Vec2::new(x as f32, y as f32) + 0.5;
                if list.clip_chain(placement.clip).all(|clip| lets_through(list, clip, pixel))
                    && let Some(point) = inverse.point(pixel).filter(|&point| rect.contains(point))
                    && let Some(color) = shade(&list.atlas, shape, rect, point)
                {
                    let (over, under) = (color * opacity, &mut canvas[y * width + x]);
                    *under = over + *under * (1.0 - over.w);
                }
            }
        }
    }
    let bytes = canvas.iter().flat_map(|color| color.to_array()).map(|channel| (channel * 255.0).round() as u8);
    Ok(Image::from_premultiplied(width as u32, height as u32, bytes.collect())?)
}

fn lets_through(list: &DisplayList, clip: &Clip, pixel: Vec2) -> bool {
    let inverse = Projection::new(&list.transforms[clip.transform as usize]).inverse();
    let point = inverse.and_then(|inverse| inverse.point(pixel));
    point.is_some_and(|point| is_within(clip.rect, clip.radii, point)) != (clip.inverse == 1)
}

/// The premultiplied colour of a shape at a point of its rectangle.
fn shade(atlas: &Atlas, shape: Shape, rect: Rect, point: Vec2) -> Option<Vec4> {
    match shape {
        Shape::Box(shape) => shade_box(shape, rect, point).map(|color| unit(color.premultiplied())),
        Shape::Image { texture, source, limit, tint, .. } => {
            let texels = match texture {
                Texture::Page(index) => atlas.pages()[index as usize].texels()?,
                Texture::Tile(index) => atlas.tiles()[index as usize].texels(),
            };
            let texel =
                (source.min + (point - rect.min) / rect.size() * source.size()).max(limit.min).min(limit.max - 1.0);
            let [x, y] = [texel.x as u32 - texels.origin[0], texel.y as u32 - texels.origin[1]];
            let bytes = texels.bytes.get((y * texels.bytes_per_row + x * 4) as usize..)?.first_chunk()?;
            Some(unit(*bytes) * unit(tint.premultiplied()))
        }
        _ => None,
    }
}

fn shade_box(shape: BoxShape, rect: Rect, point: Vec2) -> Option<Color> {
    let ([top, right, bottom, left], radii) = (shape.border.to_array(), shape.radii.to_array().map(Vec2::splat));
    let widths = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from);
    if is_within(rect.inset(shape.border), std::array::from_fn(|corner| radii[corner] - widths[corner]), point) {
        return Some(shape.background);
    }
    // The side into whose border the point is least deep.
    let (near, far) = (point - rect.min, rect.max - point);
    let sides =
        [near.y / top, far.x / right, far.y / bottom, near.x / left].into_iter().zip(shape.border_colors.to_array());
    sides.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, color)| color).filter(|_| is_within(rect, radii, point))
}

/// Whether a rectangle with elliptical corners, clockwise from the top left, holds a point.
fn is_within(rect: Rect, radii: [Vec2; 4], point: Vec2) -> bool {
    let cuts_off = |(corner, radii): (Vec2, Vec2)| {
        let from_center = 1.0 - (point - corner).abs() / radii;
        radii.min_element() > 0.0 && from_center.min_element() > 0.0 && from_center.length_squared() > 1.0
    };
    rect.contains(point) && !rect.corners().to_array().into_iter().zip(radii).any(cuts_off)
}

fn unit(bytes: [u8; 4]) -> Vec4 {
    Vec4::from_array(bytes.map(f32::from)) / 255.0
}

#[test]
fn the_card_has_its_corners_border_text_and_clipped_stripe() -> Result {
    let picture = picture(include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"))?;
    let page = Some([0x11, 0x22, 0x33, 255]);
    assert_eq!(picture.pixel(21, 21), page, "the corner is square");
    assert_eq!(picture.pixel(200, 21), Some([255, 0xcc, 0, 255]));
    assert_eq!(picture.pixel(60, 150), Some([0, 0x33, 0x66, 255]));
    assert!(matches!(picture.pixel(384, 119), Some([126..=129, 24..=27, 50..=52, 255])), "the stripe is not turned");
    assert_eq!(picture.pixel(410, 93), page, "the stripe is not clipped");
    assert!(picture.pixels().chunks(4).any(|pixel| pixel == [255; 4]), "there is no text");
    Ok(())
}
