use crate::*;
use footlight_gpu::{GpuError, Offscreen, Target, wgpu};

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
fn of_a_surface_only_what_was_painted_or_wiped_is_uploaded() {
    let (mut renderer, mut list) = (renderer(), list());
    // Leaves one red texel, at `x` in the top row.
    let redraw = |list: &mut DisplayList, x: u64| {
        list.atlas.surface((0, 0), [100, 100], [0, x], |pixels, painted| {
            pixels.fill(0);
            pixels[4 * x as usize..][..4].copy_from_slice(&[255, 0, 0, 255]);
            *painted = Rect::from_xywh(x as f32, 0.0, 1.0, 1.0);
        })
    };
    let region = redraw(&mut list, 1);
    let quads = Vec::from_iter(Primitive::image(VIEWPORT, region.as_slice(), VIEWPORT, Color::WHITE));
    add(&mut list, &quads, Placement::default());
    draw_with(&mut renderer, &mut list);
    redraw(&mut list, 3);
    assert_eq!(renderer.capture(&mut list, [100, 100], NOTHING).unwrap().stats.upload_bytes, 3 * 4);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(1, 0, NOTHING), (3, 0, RED)]);
    // A renderer that misses a frame catches up.
    redraw(&mut list, 5);
    redraw(&mut list, 7);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(3, 0, NOTHING), (7, 0, RED)]);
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
