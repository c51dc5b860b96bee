//! Clicks, hovers, wheels and touches. They are raw input at a point, so a step can do only what a person could.

use footlight::{Button, Input, Modifiers, Obstacle, Pointer, PointerKind, Runtime, Vec2, WheelDelta};

use super::Host;
use super::player::{FRAME, Player, Result};
use super::step::{Gesture, PATIENCE_FRAMES, Place, TouchPhase};
use super::targets::{describe, look_for, missing};

/// The seconds that input's clock skips before a click or a tap, so that two steps never make a double click.
const PAUSE: f64 = 10.0;

impl<H: Host> Player<'_, H> {
    pub async fn point(&mut self, place: Option<&Place>, gesture: &Gesture) -> Result<()> {
        let position = match place {
            Some(Place::Target(target)) => Some(self.reach(target).await?),
            Some(&Place::Point(point)) => Some(point),
            None => None,
        };
        let mouse = position.unwrap_or(self.pointer);
        match *gesture {
            Gesture::Touch { finger, phase } => return self.touch(finger, phase, position),
            Gesture::Hover => self.move_mouse(mouse),
            Gesture::Wheel(delta) => {
                self.move_mouse(mouse);
                self.input(Input::Wheel {
                    position: mouse,
                    delta: WheelDelta::Pixels(delta),
                    modifiers: Modifiers::empty(),
                });
            }
            Gesture::Click { button, count, modifiers } => {
                self.move_mouse(mouse);
                self.paused += PAUSE;
                let (pointer, position) = (Pointer::MOUSE, mouse);
                for _ in 0..count {
                    self.input(Input::PointerDown { pointer, position, button, modifiers });
                    self.input(Input::PointerUp { pointer, position, button, modifiers });
                }
            }
        }
        Ok(())
    }

    pub fn move_mouse(&mut self, position: Vec2) {
        self.pointer = position;
        self.input(Input::mouse_move(position));
    }

    fn touch(&mut self, finger: u32, phase: TouchPhase, position: Option<Vec2>) -> Result<()> {
        let held = self.fingers.iter().position(|&(id, _)| id == finger).map(|index| self.fingers.remove(index).1);
        let begins = matches!(phase, TouchPhase::Tap | TouchPhase::Start);
        if begins == held.is_some() {
            return Err(format!("finger {finger} is {}", if begins { "down already" } else { "not down" }).into());
        }
        let (pointer, position) =
            (Pointer { id: finger, kind: PointerKind::Touch }, position.or(held).unwrap_or_default());
        let (button, modifiers) = (Button::Left, Modifiers::empty());
        if begins {
            self.paused += PAUSE;
            self.input(Input::PointerDown { pointer, position, button, modifiers });
        } else if held != Some(position) {
            self.input(Input::PointerMove { pointer, position, modifiers });
        }
        match phase {
            TouchPhase::Start | TouchPhase::Move => self.fingers.push((finger, position)),
            TouchPhase::Cancel => self.input(Input::PointerCancel { pointer }),
            TouchPhase::Tap | TouchPhase::End => {
                self.input(Input::PointerUp { pointer, position, button, modifiers });
                self.input(Input::PointerLeave { pointer });
            }
        }
        Ok(())
    }

    /// Where a pointer reaches `target`. Time passes while it doesn't and something that may change that is under way.
    async fn reach(&mut self, target: &str) -> Result<Vec2> {
        let mut waited = 0;
        loop {
            match aim(&mut self.runtime, target)? {
                Ok(point) => return Ok(point),
                Err(cause) if waited == PATIENCE_FRAMES || self.unrest(true).is_none() => return Err(cause.into()),
                Err(_) => waited += 1,
            }
            self.frame(FRAME).await?;
        }
    }
}

/// Aims at `target`, scrolling if need be. The inner `Err` is why it can't be reached for now.
fn aim(ui: &mut Runtime, target: &str) -> Result<std::result::Result<Vec2, String>> {
    let Some(element) = look_for(ui, target)? else { return Ok(Err(missing(target))) };
    if let Err(Obstacle::OutOfSight | Obstacle::Covered(_)) = ui.aim_at(element)? {
        ui.scroll_into_view(element)?;
    }
    let obstacle = match ui.aim_at(element)? {
        Ok(point) => return Ok(Ok(point)),
        Err(obstacle) => obstacle,
    };
    let cause = match obstacle {
        Obstacle::NotShown => "its document is hidden".into(),
        Obstacle::NotDisplayed(own) if own == element => "it has `display: none`".into(),
        Obstacle::NotDisplayed(outer) => format!("it is in {}, which has `display: none`", describe(ui, outer)),
        Obstacle::Invisible => "it has `visibility: hidden`".into(),
        Obstacle::IgnoresPointers => "it has `pointer-events: none`".into(),
        Obstacle::Inert => "another screen or document is over it".into(),
        Obstacle::Locked => "a timeline has locked input".into(),
        Obstacle::OutOfSight => "it has no area, or is clipped or off screen where no scrolling reveals it".into(),
        Obstacle::Covered(cover) => format!("it is covered by {}", describe(ui, cover)),
    };
    Ok(Err(format!("`{target}` can't be reached: {cause}")))
}
