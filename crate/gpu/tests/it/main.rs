//! Display lists drawn on a real device, and their pixels. A validation error panics, and so fails the test.
#![cfg(test)]

mod fills;
mod layers;
mod passes;
mod shapes;
mod uploads;

use footlight_gpu::{Gpu, Renderer, wgpu};
use footlight_paint::{Color, DisplayList, Image, Placement, Primitive, Rect, Span, Vec2};
use std::sync::LazyLock;

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const NOTHING: Color = Color::TRANSPARENT;
const VIEWPORT: Rect = Rect::from_xywh(0.0, 0.0, 100.0, 100.0);

static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());

fn renderer() -> Renderer {
    Renderer::new(&GPU.device, &GPU.queue)
}

fn list() -> DisplayList {
    DisplayList::new(VIEWPORT.size())
}

fn add(list: &mut DisplayList, primitives: &[Primitive], placement: Placement) -> Span {
    let mut span = Span::default();
    list.store(&mut span, primitives);
    list.draw(&span, placement);
    span
}

fn add_image(list: &mut DisplayList, rect: Rect, image: &Image) {
    let source = Rect::new(Vec2::ZERO, image.size());
    let quads: Vec<_> = Primitive::image(rect, list.atlas.image(image), source, Color::WHITE).collect();
    add(list, &quads, Placement::default());
}

fn image(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Image {
    let pixels = (0..width * height).flat_map(|index| color(index % width, index / width).premultiplied());
    Image::from_premultiplied(width, height, pixels.collect()).unwrap()
}

fn host_texture(format: wgpu::TextureFormat, side: u32, usage: wgpu::TextureUsages) -> wgpu::Texture {
    GPU.device.create_texture(&texture_descriptor(format, side, usage))
}

fn texture_descriptor(
    format: wgpu::TextureFormat,
    side: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn draw_with(renderer: &mut Renderer, list: &mut DisplayList) -> Image {
    pollster::block_on(renderer.capture(list, [100, 100], NOTHING).unwrap().read()).unwrap()
}

fn draw(list: &mut DisplayList) -> Image {
    draw_with(&mut renderer(), list)
}

#[track_caller]
fn assert_pixels(picture: &Image, expected: &[(u32, u32, Color)]) {
    for &(x, y, color) in expected {
        let (got, want) = (picture.pixel(x, y).unwrap(), color.premultiplied());
        assert!(got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= 3), "({x}, {y}) is {got:?}, not {want:?}");
    }
}
