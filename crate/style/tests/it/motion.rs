//! Tweens, transforms and interpolation.

use footlight_paint::{Mat4, Vec2};
use footlight_style::*;

use crate::{computed, reprinted, value};

const SIZE: Vec2 = Vec2::new(200.0, 100.0);

fn matrix(text: &str) -> Mat4 {
    TransformOp::product(&operations(text), SIZE)
}

fn operations(text: &str) -> List<TransformOp> {
    value("transform", text).to_transform(Units::default())
}

#[test]
fn every_tween_runs_from_zero_to_one_and_its_directions_mirror_each_other() {
    for curve in "back bounce circular cubic elastic exponential linear quadratic quartic quintic sine".split(' ') {
        let [ease_in, out, both] = ["in", "out", "in-out"].map(|way| Tween::named(&format!("{curve}-{way}")).unwrap());
        assert_eq!(both.to_string(), format!("{curve}-in-out"));
        for (tween, t, expected) in [(ease_in, 0.0, 0.0), (out, 1.0, 1.0), (ease_in, 1.0, 1.0), (both, 0.5, 0.5)] {
            assert!((tween.apply(t) - expected).abs() < 1e-3, "{tween} at {t}");
        }
        assert!((ease_in.apply(0.3) + out.apply(0.7) - 1.0).abs() < 1e-5, "{curve}");
    }
}

#[test]
fn tweens_give_what_rmlui_was_measured_to_give() {
    let samples = [("back-in", 0.4, -0.099), ("elastic-in", 0.4, -0.013), ("exponential-out", 0.2, 0.765)];
    for (name, t, expected) in samples.into_iter().chain([("bounce-in-out", 0.7, 0.955), ("cubic-out", 0.2, 0.488)]) {
        assert!((Tween::named(name).unwrap().apply(t) - expected).abs() < 1e-3, "{name}");
    }
}

#[test]
fn a_transform_acts_about_its_origin_with_percentages_of_the_box() {
    let style = computed("transform: translateX(50%) rotate(90deg); transform-origin: right top").transform;
    let matrix = style.about_origin(TransformOp::product(&style.operations, SIZE), SIZE);
    assert!(matrix.project_point3([0.0; 3].into()).abs_diff_eq([300.0, -200.0, 0.0].into(), 1e-3));

    let perspective = computed("perspective: 100px").transform.perspective_matrix(SIZE).unwrap();
    assert!(perspective.project_point3([0.0, 0.0, 50.0].into()).abs_diff_eq([-100.0, -50.0, 100.0].into(), 1e-3));
}

#[test]
fn transforms_blend_by_function_where_they_can_and_otherwise_as_matrices() {
    for (from, to, halfway) in [
        ("rotate(0deg)", "rotate(720deg) scale(3)", "rotate(360deg) scale(2)"),
        ("translateX(10px)", "translate(50%, 4px)", "translate(55px, 2px)"),
        ("scale(3) rotate(20deg)", "none", "scale(2) rotate(10deg)"),
        ("translateX(50%)", "scale(3) rotate(90deg)", "translateX(25%) rotate(45deg) scale(2)"),
        ("matrix(1, 0, 1, 1, 8, 0)", "none", "matrix(1, 0, 0.5, 1, 4, 0)"),
        ("rotateX(0deg) rotateY(0deg)", "rotateY(300deg)", "rotateY(150deg)"),
        ("matrix(1, 0, 0, 1, 0, 0) rotate(0deg)", "rotate(300deg)", "rotate(-30deg)"),
    ] {
        let blend = &blends(&[from, to]).unwrap()[0];
        for (t, expected) in [(0.0, from), (0.5, halfway), (1.0, to)] {
            assert!(blend.matrix(t, SIZE).abs_diff_eq(matrix(expected), 1e-3), "{from} to {to} at {t}");
            assert!(TransformOp::product(&blend.operations(t), SIZE).abs_diff_eq(matrix(expected), 1e-2));
        }
    }
}

fn blends(keys: &[&str]) -> Option<Box<[TransformBlend]>> {
    TransformBlend::between(&Vec::from_iter(keys.iter().map(|key| operations(key))))
}

#[test]
fn one_pair_of_keys_that_needs_matrices_makes_all_use_them() {
    for (last, halfway) in [("scale(2) rotate(0deg)", "rotate(150deg)"), ("skewX(9deg)", "rotate(-30deg)")] {
        let first = &blends(&["none", "rotate(300deg)", last]).unwrap()[0];
        assert!(first.matrix(0.5, SIZE).abs_diff_eq(matrix(halfway), 1e-3), "{last}");
    }
}

#[test]
fn matrices_lose_their_perspective_and_must_have_an_inverse() {
    let flip = &blends(&["perspective(99px) rotateY(0deg)", "perspective(99px) rotateY(60deg)"]).unwrap()[0];
    assert!(flip.matrix(0.5, SIZE).abs_diff_eq(matrix("rotateY(30deg)"), 1e-3));
    assert!(blends(&["scale(0)", "rotate(10deg)"]).is_none());
}

#[test]
fn values_blend_by_their_kind() {
    for (property, from, to, t, expected) in [
        (Property::Width, "1em", "2em", 0.5, "1.5em"),
        (Property::Width, "1em", "20px", 0.5, "16px"),
        (Property::Width, "10px", "50%", 0.5, "calc(5px + 25%)"),
        (Property::Width, "auto", "10px", 0.4, "auto"),
        (Property::Width, "auto", "10px", 0.5, "10px"),
        (Property::Color, "#f000", "#00ff", 0.5, "#b400b47f"),
        (Property::Visibility, "hidden", "visible", 0.1, "visible"),
        (Property::Display, "flex", "none", 0.9, "flex"),
        (Property::Filter, "none", "blur(4px) brightness(300%)", 0.5, "blur(2px) brightness(2)"),
        (Property::Filter, "blur(4px)", "sepia(1)", 0.4, "blur(4px)"),
        (
            Property::Decorator,
            "linear-gradient(0deg, red, red 10%)",
            "linear-gradient(90deg, red, red 30%)",
            0.5,
            "linear-gradient(45deg, #ff0000, #ff0000 20%)",
        ),
    ] {
        let [from, to] = [from, to].map(|text| value(property.name(), text));
        assert_eq!(property.interpolate(&from, &to, t, &Units::default()).to_string(), expected);
    }
}

#[test]
fn a_transition_lists_shorthands_but_not_all_with_others() {
    let style = computed("transition: 1s padding cubic-in 2s");
    assert_eq!(style.transition[0].properties.iter().count(), 4);
    assert_eq!((style.transition[0].timing.duration, style.transition[0].timing.delay), (1.0, 2.0));
    for bad in ["all 1s, width 1s", "width 0s", "width", "1s", "width 1s easy"] {
        assert!(reprinted("transition", bad).is_err(), "{bad}");
    }
}

#[test]
fn a_computed_transform_prints_as_rcss() {
    let text =
        "translate(1px, 5%) rotateX(30deg) scale(2, 3) skew(1deg, 2deg) perspective(9px) matrix(1, 2, 3, 4, 5, 6)";
    let printed: Vec<_> = operations(text).iter().map(ToString::to_string).collect();
    assert!(matrix(&printed.join(" ")).abs_diff_eq(matrix(text), 1e-3), "{printed:?}");
}
