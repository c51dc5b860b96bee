use crate::*;
use footlight_gpu::{GpuError, Offscreen, OffscreenCopy, Target, wgpu};
use footlight_paint::Mat4;
use footlight_paint::Patch;

fn filled(color: Color) -> (DisplayList, Span) {
    let mut list = list();
    let span = add(&mut list, &[Primitive::fill(VIEWPORT, color)], Placement::default());
    (list, span)
}

#[test]
fn only_what_changed_is_uploaded() {
    let (mut renderer, (mut list, mut span)) = (renderer(), filled(RED));
    add_image(&mut list, Rect::from_xywh(0.0, 0.0, 5.0, 5.0), &image(600, 1, |_, _| BLUE));
    let mut frame = |list: &mut DisplayList| renderer.capture(list, [100, 100], NOTHING).unwrap().stats;
    assert_eq!(frame(&mut list).draw_calls, 1);
    assert_eq!(frame(&mut list).uploads, 0);
    list.store(&mut span, &[Primitive::fill(VIEWPORT, GREEN)]);
    assert_eq!(frame(&mut list).upload_bytes, size_of::<Primitive>() as u64);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, GREEN), (2, 2, BLUE)]);
}

#[test]
fn of_a_surface_only_its_patches_are_uploaded() {
    let (mut renderer, mut list) = (renderer(), list());
    // Makes one texel red in some squares of the bottom row, which the surface cuts short.
    let redraw = |list: &mut DisplayList, squares: std::ops::Range<u32>| {
        list.atlas.surface((0, 0), [98, 98], [0, squares.start.into()], |pixels, redrawn| {
            for square in squares {
                pixels.as_chunks_mut().0[96 * 98 + 4 * square as usize + 1] = [255, 0, 0, 255];
                redrawn.add(Patch::new(square, 24, std::array::from_fn(|texel| u32::from(texel == 1) * 0xff00_00ff)));
            }
        })
    };
    let (region, area) = (redraw(&mut list, 0..1), Rect::from_xywh(0.0, 0.0, 98.0, 98.0));
    let quads = Vec::from_iter(Primitive::image(area, region.as_slice(), area, Color::WHITE));
    add(&mut list, &quads, Placement::default());
    draw_with(&mut renderer, &mut list);
    redraw(&mut list, 22..25);
    assert_eq!(renderer.capture(&mut list, [100, 100], NOTHING).unwrap().stats.upload_bytes, size_of::<Patch>() as u64);
    let expected = [(1, 96, RED), (85, 96, NOTHING), (89, 96, RED), (97, 96, RED), (96, 97, NOTHING)];
    assert_pixels(&draw_with(&mut renderer, &mut list), &expected);
    // A renderer that misses a frame catches up.
    redraw(&mut list, 5..6);
    redraw(&mut list, 7..8);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(21, 96, RED), (25, 96, NOTHING), (29, 96, RED)]);
}

#[test]
fn renderers_and_lists_can_be_mixed() {
    let (mut first, mut second) = (renderer(), renderer());
    let ((mut list, mut span), (mut other, _)) = (filled(RED), filled(BLUE));
    draw_with(&mut first, &mut list);
    list.store(&mut span, &[Primitive::fill(VIEWPORT, GREEN)]);
    assert_pixels(&draw_with(&mut second, &mut list), &[(0, 0, GREEN)]);
    assert_pixels(&draw_with(&mut first, &mut list), &[(0, 0, GREEN)]);
    assert_pixels(&draw_with(&mut first, &mut other), &[(0, 0, BLUE)]);
}

#[test]
fn growing_tables_and_pages_keep_what_they_held() {
    let (mut renderer, mut list) = (renderer(), list());
    for (x, color) in (0..12).zip([RED, GREEN, BLUE].into_iter().cycle()) {
        add_image(&mut list, Rect::from_xywh(x as f32, 0.0, 1.0, 1.0), &image(512, 512, |_, _| color));
        add(&mut list, &[Primitive::fill(Rect::from_xywh(x as f32, 1.0, 1.0, 1.0), color); 100], Placement::default());
        assert_pixels(&draw_with(&mut renderer, &mut list), &[(0, 0, RED), (0, 1, RED), (x, 0, color), (x, 1, color)]);
    }
    assert!(list.atlas.pages().len() > 2);
}

#[test]
fn a_cleared_atlas_frees_its_textures() {
    let (mut renderer, mut list) = (renderer(), list());
    let mut frame = |list: &mut DisplayList| renderer.capture(list, [1, 1], NOTHING).unwrap().stats.texture_bytes;
    let bare = frame(&mut list);
    add_image(&mut list, VIEWPORT, &image(600, 10, |_, _| RED));
    assert_eq!(frame(&mut list), bare + 600 * 10 * 4);
    list.restart();
    list.atlas.clear();
    assert_eq!(frame(&mut list), bare);
}

#[test]
fn a_refused_frame_leaves_its_uploads_pending() {
    let (mut renderer, (mut list, mut span)) = (renderer(), filled(RED));
    draw_with(&mut renderer, &mut list);
    list.store(&mut span, &[Primitive::fill(VIEWPORT, GREEN)]);
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let view = &host_texture(format, 1, wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST)
        .create_view(&Default::default());
    let refused = renderer.render(&mut list, &Target { view, format, size: [1, 1], clear: None });
    assert!(matches!(refused, Err(GpuError::SrgbTarget(_))));
    for size in [[0, 1], [u32::MAX, 1]] {
        assert!(matches!(renderer.capture(&mut list, size, NOTHING), Err(GpuError::TargetSize(..))));
    }
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(0, 0, GREEN)]);
}

#[test]
fn it_draws_over_a_hosts_scene() {
    let format = wgpu::TextureFormat::Bgra8Unorm;
    let texture = host_texture(format, 1, wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST);
    GPU.queue.write_texture(texture.as_image_copy(), &[200, 0, 0, 255], Default::default(), texture.size());
    let target = Target { view: &texture.create_view(&Default::default()), format, size: [1, 1], clear: None };
    renderer().render(&mut filled(Color::rgba(255, 0, 0, 51)).0, &target).unwrap();

    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer =
        GPU.device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false });
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    GPU.queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    assert_eq!(*buffer.get_mapped_range(..).unwrap(), [160, 0, 51, 255]);
}

#[test]
fn an_offscreen_target_follows_the_size_asked_for() {
    let (mut offscreen, (mut list, _)) = (pollster::block_on(Offscreen::open()).unwrap(), filled(RED));
    for size in [[8, 8], [8, 8], [16, 4]] {
        assert_eq!(offscreen.draw(&mut list, size).unwrap().quads, 1);
    }
    assert!(matches!(offscreen.draw(&mut list, [0, 4]), Err(GpuError::TargetSize(0, 4))));
    pollster::block_on(offscreen.finish()).unwrap();
}

#[test]
fn a_target_that_cannot_be_drawn_on_is_refused() {
    use wgpu::TextureFormat::{Bgra8Unorm, Depth32Float, Rgba8Uint, Rgba8Unorm, Rgba32Float};
    let (mut renderer, (mut list, _)) = (renderer(), filled(RED));
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let plain = texture_descriptor(Rgba8Unorm, 1, usage);
    let others = [Depth32Float, Rgba8Uint, Rgba32Float].map(|format| (texture_descriptor(format, 1, usage), format));
    let unsuitable = [
        (wgpu::TextureDescriptor { sample_count: 4, ..plain }, Rgba8Unorm),
        (wgpu::TextureDescriptor { usage, ..plain }, Rgba8Unorm),
        (plain, Bgra8Unorm),
    ];
    for (descriptor, format) in unsuitable.into_iter().chain(others) {
        let view = &GPU.device.create_texture(&descriptor).create_view(&Default::default());
        let refused = renderer.render(&mut list, &Target { view, format, size: [1, 1], clear: None });
        assert!(matches!(refused, Err(GpuError::UnsuitableTarget)), "{descriptor:?}");
    }
    let view = &host_texture(Rgba8Unorm, 1, usage).create_view(&Default::default());
    let target = Target { view, format: Rgba8Unorm, size: [1, 1], clear: None };
    let onto_itself = renderer.render_with_copy(&mut list, &target, &OffscreenCopy { target, only: false });
    assert!(matches!(onto_itself, Err(GpuError::UnsuitableTarget)));
    assert!(renderer.render(&mut list, &target).is_ok());
}

#[test]
fn a_fade_or_a_move_is_one_small_upload_and_one_draw_call_however_much_it_moves() {
    let (mut renderer, mut list) = (renderer(), list());
    let (transform, opacity) = (list.transforms.push(Mat4::IDENTITY), list.opacities.push(1.0));
    for _ in 0..1000 {
        add(
            &mut list,
            &[Primitive::fill(Rect::from_xywh(0.0, 0.0, 1.0, 1.0), RED)],
            Placement { transform, opacity, ..Placement::default() },
        );
    }
    let mut frame = |list: &mut DisplayList| {
        let stats = renderer.capture(list, [100, 100], NOTHING).unwrap().stats;
        (stats.draw_calls, stats.uploads, stats.upload_bytes)
    };
    frame(&mut list);
    list.opacities.set(opacity, 0.5);
    assert_eq!(frame(&mut list), (1, 1, 4));
    list.transforms.set(transform, Mat4::from_rotation_z(0.1));
    assert_eq!(frame(&mut list), (1, 1, 64));
}
