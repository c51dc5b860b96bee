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
    /// Of the last frame that was drawn.
    draw_calls: u32,
    /// The median over the draws that follow one frame's changes, those of the warm-up included.
    submit_ms: f64,
}

impl<H: Host> Player<'_, H> {
    pub async fn measure(&mut self, measure: &Measure) -> Result<()> {
        if !self.host.has_precise_clock() {
            return Err(String::from("the clock is too coarse to measure: the page must be crossOriginIsolated").into());
        }
        let mut building = Vec::with_capacity(measure.frames as usize);
        // Each draw's time, with how many frames' changes it took in. The first takes in the whole document.
        let (mut draws, mut draw_calls) = (Vec::new(), 0);
        let (count, mut undrawn, mut changes) = (measure.warmup + measure.frames, Duration::ZERO, 0);
        for (frame, steps) in (0..count).zip(measure.cycle.iter().cycle()) {
            let start = Instant::now();
            for step in steps {
                self.act(step, frame).await?;
            }
            changes += u32::from(self.frame(FRAME).await? || frame == 0);
            let (built, is_timed) = (start.elapsed(), frame >= measure.warmup);
            building.extend(is_timed.then(|| milliseconds(built)));
            undrawn += built;
            if changes > 0 && (!is_timed || undrawn >= WORK_BETWEEN_DRAWS || frame + 1 == count) {
                let start = Instant::now();
                draw_calls = self.host.submit(self.runtime.display_list_mut(), self.size)?;
                draws.push((milliseconds(start.elapsed()), changes));
                self.host.finish_drawing().await?;
                (undrawn, changes) = (Duration::ZERO, 0);
            }
        }
        let timings = Timings {
            median_ms: percentile(&mut building, 50),
            p95_ms: percentile(&mut building, 95),
            draw_calls,
            submit_ms: submit_time(&draws),
        };
        self.write_json(&measure.name, &timings).await
    }
}

/// Leaves out the first draw, and those of several frames' changes unless there are no others.
fn submit_time(draws: &[(f64, u32)]) -> f64 {
    let later = draws.iter().skip(1);
    let has_single = later.clone().any(|&(_, changes)| changes == 1);
    let chosen = later.filter(|&&(_, changes)| changes == 1 || !has_single);
    percentile(&mut Vec::from_iter(chosen.map(|&(time, _)| time)), 50)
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
    use super::{percentile, submit_time};

    #[test]
    fn submit_time_is_that_of_one_frames_changes() {
        assert_eq!(submit_time(&[(90.0, 1), (1.0, 1), (2.0, 1), (3.0, 1), (8.0, 60), (9.0, 60), (7.0, 2)]), 2.0);
        assert_eq!([submit_time(&[(90.0, 1), (8.0, 60)]), submit_time(&[(90.0, 1)])], [8.0, 0.0]);
    }

    #[test]
    fn a_percentile_is_one_of_the_samples() {
        let mut samples: Vec<_> = (0..40).rev().map(f64::from).collect();
        assert_eq!([50, 95].map(|percent| percentile(&mut samples, percent)), [20.0, 38.0]);
        assert_eq!(percentile(&mut [7.0], 95), 7.0);
    }
}
