//! Timing frames. A frame's time runs from its first step until the display list is complete; drawing is timed apart.

use serde::Serialize;
use web_time::{Duration, Instant};

use super::Host;
use super::player::{FRAME, Player, Result};
use super::step::Measure;

/// Timed frames run back to back for this long before one is drawn, with all that has changed. RmlUi is timed with no
/// GPU at all, and a software one empties the CPU's caches, which costs a frame of microseconds more than its work does.
const WORK_BETWEEN_DRAWS: Duration = Duration::from_millis(2);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Timings {
    median_ms: f64,
    p95_ms: f64,
    /// Of the last frame's picture, whether or not that frame had to draw it again.
    draw_calls: usize,
    /// The median.
    submit_ms: f64,
}

impl<H: Host> Player<'_, H> {
    pub async fn measure(&mut self, measure: &Measure) -> Result<()> {
        if !self.host.has_precise_clock() {
            return Err(String::from("the clock is too coarse to measure: the page must be crossOriginIsolated").into());
        }
        let mut building = Vec::with_capacity(measure.frames as usize);
        let mut submitting = building.clone();
        let (count, mut undrawn, mut has_changed) = (measure.warmup + measure.frames, Duration::ZERO, true);
        for (frame, steps) in (0..count).zip(measure.cycle.iter().cycle()) {
            let start = Instant::now();
            for step in steps {
                self.act(step, frame).await?;
            }
            has_changed |= self.frame(FRAME).await?;
            let (built, is_timed) = (start.elapsed(), frame >= measure.warmup);
            building.extend(is_timed.then(|| milliseconds(built)));
            undrawn += built;
            if has_changed && (!is_timed || undrawn >= WORK_BETWEEN_DRAWS || frame + 1 == count) {
                let start = Instant::now();
                self.host.submit(self.runtime.display_list_mut(), self.size)?;
                submitting.extend(is_timed.then(|| milliseconds(start.elapsed())));
                self.host.finish_drawing().await?;
                (undrawn, has_changed) = (Duration::ZERO, false);
            }
        }
        let timings = Timings {
            median_ms: percentile(&mut building, 50),
            p95_ms: percentile(&mut building, 95),
            draw_calls: self.runtime.display_list().commands().len(),
            submit_ms: percentile(&mut submitting, 50),
        };
        self.write_json(&measure.name, &timings).await
    }
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

/// The sample that has `percent` of them below it, without interpolation.
fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() * percent / 100).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::percentile;

    #[test]
    fn a_percentile_is_one_of_the_samples() {
        let mut samples: Vec<_> = (0..40).rev().map(f64::from).collect();
        assert_eq!([50, 95].map(|percent| percentile(&mut samples, percent)), [20.0, 38.0]);
        assert_eq!(percentile(&mut [7.0], 95), 7.0);
    }
}
