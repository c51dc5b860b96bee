//! Filters as steps. Each takes a lent picture and gives another, perhaps of fewer texels: whatever samples that next
//! stretches it, so a blur is never scaled back up on its own.

use super::{Grid, Picture, Planner};
use crate::pipeline::Program;
use footlight_paint::{Color, Effect, Filter, Mat4, Vec2, Vec4};

/// The widest blur, in texels, that nine taps draw. A wider one is drawn at a lower resolution.
const MAX_SIGMA: f32 = 3.0;
/// Below this a blur changes no pixel.
const MIN_SIGMA: f32 = 0.25;

impl Planner<'_> {
    pub(super) fn filter(&mut self, mut picture: Picture, effect: &Effect) -> Picture {
        let (list, full) = (self.list, picture.grid);
        let scale = self.request.size / list.size;
        for filter in list.filters(effect) {
            picture = match *filter {
                Filter::Color(matrix) => self.replace(picture, Program::Recolor, picture.grid, matrix, [0.0; 4]),
                Filter::Blur { sigma } => self.blur(picture, sigma * scale),
                Filter::DropShadow { color, offset, sigma } => {
                    let tint = Vec4::from(color.premultiplied().map(f32::from)) / 255.0;
                    let tint = Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, tint);
                    let moved =
                        Picture { grid: Grid { origin: full.origin + offset * scale, ..picture.grid }, ..picture };
                    let shadow = self.process(moved, Program::Recolor, full, tint, [0.0; 4]);
                    let shadow = self.blur(shadow, sigma * scale);
                    let both = self.at_resolution(shadow, full);
                    self.copy(both, picture);
                    self.release(picture);
                    both
                }
            };
        }
        picture
    }

    pub(super) fn at_resolution(&mut self, picture: Picture, grid: Grid) -> Picture {
        if picture.grid == grid {
            picture
        } else {
            self.replace(picture, Program::Recolor, grid, Mat4::IDENTITY, [0.0; 4])
        }
    }

    /// `sigma` is in pixels of the target.
    fn blur(&mut self, mut picture: Picture, sigma: Vec2) -> Picture {
        while (sigma / picture.grid.scale).max_element() > MAX_SIGMA && picture.grid.size != Vec2::ONE {
            let Grid { origin, size, scale, .. } = picture.grid;
            picture = self.at_resolution(picture, Grid::new(origin, (size / 2.0).ceil(), scale * 2.0));
        }
        for (axis, sigma) in Vec2::AXES.into_iter().zip((sigma / picture.grid.scale).to_array()) {
            if sigma >= MIN_SIGMA {
                picture = self.replace(
                    picture,
                    Program::Blur,
                    picture.grid,
                    Mat4::IDENTITY,
                    [axis.x, axis.y, sigma.min(1e3), 0.0],
                );
            }
        }
        picture
    }

    fn process(&mut self, source: Picture, program: Program, grid: Grid, color: Mat4, arguments: [f32; 4]) -> Picture {
        let result = self.blank(grid, Color::TRANSPARENT);
        self.cover(program, result, source, color, arguments);
        self.stats.filter_passes += 1;
        result
    }

    fn replace(&mut self, source: Picture, program: Program, grid: Grid, color: Mat4, arguments: [f32; 4]) -> Picture {
        let result = self.process(source, program, grid, color, arguments);
        self.release(source);
        result
    }
}
