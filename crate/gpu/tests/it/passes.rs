use crate::layers::{add_backdrop, fill};
use crate::*;
use footlight_gpu::wgpu::{self, TextureUsages};
use footlight_gpu::{GpuError, OffscreenCopy, Target};
use footlight_paint::{Filter, Quality, Reveal, Transition};

const REVEALS: [Reveal; 4] = [Reveal::Fade, Reveal::DiagonalWipe, Reveal::Petals, Reveal::Dots];
const CORNER: Rect = Rect::from_xywh(0.0, 0.0, 10.0, 10.0);

/// A texture of the host's, of the viewport's size.
struct HostTexture(wgpu::TextureView);

impl HostTexture {
    fn new(color: Color, usage: TextureUsages) -> Self {
        let texture = host_texture(wgpu::TextureFormat::Rgba8Unorm, 100, usage);
        let host = Self(texture.create_view(&Default::default()));
        host.clear(color);
        host
    }

    fn sampled(color: Color) -> Self {
        Self::new(color, TextureUsages::TEXTURE_BINDING)
    }

    fn clear(&self, color: Color) {
        renderer().render(&mut list(), &Target { clear: Some(color), ..self.target() }).unwrap();
    }

    fn target(&self) -> Target<'_> {
        Target { view: &self.0, format: wgpu::TextureFormat::Rgba8Unorm, size: [100, 100], clear: None }
    }

    fn read(&self) -> Image {
        pollster::block_on(renderer().capture_over(&mut list(), &self.target()).unwrap().read()).unwrap()
    }
}

/// A red UI, with a green overlay in one corner.
fn ui(reveal: Reveal, progress: f32) -> DisplayList {
    let mut list = list();
    list.transition = Some(Transition { reveal, progress });
    fill(&mut list, VIEWPORT, RED);
    list.begin_overlay();
    fill(&mut list, CORNER, GREEN);
    list
}

fn outside_the_corner(picture: &Image) -> impl Iterator<Item = [u8; 4]> {
    (0..10_000)
        .filter(|index| index % 100 >= 10 || *index >= 1000)
        .map(|index| picture.pixel(index % 100, index / 100).unwrap())
}

#[test]
fn a_transition_runs_from_exactly_hidden_to_exactly_shown_and_scales_colour_with_alpha() {
    let mut renderer = renderer();
    for reveal in REVEALS {
        let [hidden, first, half, last, shown] =
            [0.0, 1e-4, 0.5, 0.9999, 1.0].map(|progress| draw_with(&mut renderer, &mut ui(reveal, progress)));
        assert!(
            outside_the_corner(&hidden).chain(outside_the_corner(&first)).all(|pixel| pixel == [0; 4]),
            "{reveal:?}"
        );
        assert!(
            outside_the_corner(&shown).chain(outside_the_corner(&last)).all(|pixel| pixel == [255, 0, 0, 255]),
            "{reveal:?}"
        );
        assert!(outside_the_corner(&half).all(|[r, g, b, a]| (r, g, b) == (a, 0, 0)), "{reveal:?}");
        assert_pixels(&hidden, &[(5, 5, GREEN)]);
    }
}

#[test]
fn halfway_each_transition_has_its_shape_and_leaves_the_scene_alone() {
    let halfway = |reveal| {
        let scene = HostTexture::sampled(BLUE);
        renderer().render(&mut ui(reveal, 0.5), &scene.target()).unwrap();
        scene.read()
    };
    assert_pixels(&halfway(Reveal::Fade), &[(50, 50, Color::rgb(128, 0, 127))]);
    assert_pixels(
        &halfway(Reveal::DiagonalWipe),
        &[(75, 2, RED), (85, 2, BLUE), (15, 97, RED), (25, 97, BLUE), (47, 50, RED), (52, 50, BLUE)],
    );
    assert_pixels(
        &halfway(Reveal::Petals),
        &[(50, 50, RED), (50, 1, RED), (50, 95, BLUE), (22, 88, RED), (98, 2, BLUE)],
    );
    assert_pixels(
        &halfway(Reveal::Dots),
        &[(50, 50, RED), (58, 50, RED), (62, 62, BLUE), (98, 98, RED), (89, 98, BLUE)],
    );
}

#[test]
fn at_low_quality_a_transition_is_a_fade_with_no_offscreen_target() {
    let (mut renderer, mut list) = (renderer(), ui(Reveal::Petals, 0.5));
    list.quality = Quality::Low;
    let half = Color { a: 128, ..RED };
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, half), (99, 99, half), (5, 5, GREEN)]);
    assert_eq!(renderer.stats().layer_targets, 0);
}

#[test]
fn a_backdrop_holds_the_scene_whether_that_is_sampled_or_copied() {
    let (mut renderer, mut list) = (renderer(), list());
    add_backdrop(&mut list, &[Filter::invert(1.0)]);
    for (usage, color, inverse) in [
        (TextureUsages::TEXTURE_BINDING, BLUE, Color::rgb(255, 255, 0)),
        (TextureUsages::COPY_SRC, RED, Color::rgb(0, 255, 255)),
    ] {
        let scene = HostTexture::new(color, usage);
        renderer.render(&mut list, &scene.target()).unwrap();
        assert_pixels(&scene.read(), &[(50, 50, inverse), (20, 50, color)]);
    }
    let unreadable = HostTexture::new(BLUE, TextureUsages::empty());
    assert_eq!(renderer.render(&mut list, &unreadable.target()).unwrap().unsupported_feature_requests, 1);
}

#[test]
fn the_offscreen_copy_lacks_the_overlay_and_a_capture_has_it() {
    let (mut renderer, mut list) = (renderer(), ui(Reveal::DiagonalWipe, 0.5));
    let (scene, copy) = (HostTexture::sampled(BLUE), HostTexture::sampled(Color::WHITE));
    let capture = pollster::block_on(renderer.capture_over(&mut list, &scene.target()).unwrap().read()).unwrap();
    assert_pixels(&capture, &[(5, 5, GREEN), (20, 20, RED), (90, 90, BLUE)]);

    renderer
        .render_with_copy(&mut list, &scene.target(), &OffscreenCopy { target: copy.target(), only: true })
        .unwrap();
    [&scene, &copy].into_iter().for_each(|texture| assert_pixels(&texture.read(), &[(5, 5, BLUE), (20, 20, BLUE)]));

    renderer
        .render_with_copy(&mut list, &scene.target(), &OffscreenCopy { target: copy.target(), only: false })
        .unwrap();
    assert_pixels(&copy.read(), &[(5, 5, RED), (20, 20, RED), (90, 90, BLUE)]);
    assert_eq!(scene.read().pixels(), capture.pixels());
}

#[test]
fn a_hosts_texture_shows_as_it_is_now_also_in_a_layer() {
    let (mut renderer, mut list, texture) = (renderer(), list(), HostTexture::sampled(RED));
    let image = Image::external(100, 100).unwrap();
    let filtered = footlight_paint::Filtered { area: VIEWPORT, filters: &[], placement: Placement::default() };
    list.begin_layer(filtered, None);
    add_image(&mut list, VIEWPORT, &image);
    list.end_layer();
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, NOTHING)]);
    renderer.set_texture(&image, Some(&texture.0)).unwrap();
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, RED)]);
    texture.clear(GREEN);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, GREEN)]);

    let wrong_size = renderer.set_texture(&Image::external(9, 9).unwrap(), Some(&texture.0));
    let unbindable = renderer.set_texture(&image, Some(&HostTexture::new(RED, TextureUsages::empty()).0));
    assert!(matches!((wrong_size, unbindable), (Err(GpuError::HostTexture), Err(GpuError::HostTexture))));
}

#[test]
fn timing_gives_each_pass_that_ran_a_time() {
    let (mut renderer, mut list) = (renderer(), ui(Reveal::Dots, 0.5));
    draw_with(&mut renderer, &mut list);
    assert_eq!((renderer.stats().cpu_ms, renderer.stats().gpu_ms), (None, None));
    renderer.set_timing(true);
    (0..3).for_each(|_| _ = draw_with(&mut renderer, &mut list));
    let stats = renderer.stats();
    assert_eq!(stats.gpu_ms.is_some(), renderer.capabilities(Quality::High).timestamps);
    for times in [stats.cpu_ms.unwrap()].into_iter().chain(stats.gpu_ms) {
        assert!(times.ui + times.composite + times.overlay > 0.0 && times.offscreen_copy == 0.0, "{times:?}");
    }
}

#[test]
fn timing_can_stop_while_a_timed_frame_is_in_flight() {
    let (mut renderer, mut list) = (renderer(), ui(Reveal::Dots, 0.5));
    renderer.set_timing(true);
    let capture = renderer.capture(&mut list, [100, 100], NOTHING).unwrap();
    renderer.set_timing(false);
    assert_pixels(&pollster::block_on(capture.read()).unwrap(), &[(5, 5, GREEN)]);
}

#[test]
fn the_copy_of_a_half_float_scene_counts_eight_bytes_a_texel() {
    let bytes = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba16Float].map(|format| {
        let view = &host_texture(format, 64, TextureUsages::COPY_SRC).create_view(&Default::default());
        let mut list = list();
        add_backdrop(&mut list, &[Filter::invert(1.0)]);
        renderer().render(&mut list, &Target { view, format, size: [64, 64], clear: None }).unwrap().texture_bytes
    });
    assert_eq!(bytes[1] - bytes[0], 64 * 64 * 4);
}

#[test]
fn a_step_of_a_transition_is_one_write() {
    let (mut renderer, mut list) = (renderer(), ui(Reveal::Petals, 0.25));
    renderer.capture(&mut list, [100, 100], BLUE).unwrap();
    list.transition = Some(Transition { reveal: Reveal::Petals, progress: 0.5 });
    assert_eq!(renderer.capture(&mut list, [100, 100], BLUE).unwrap().stats.uploads, 1);
}
