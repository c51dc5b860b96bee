//! `<svg>`, `<lottie>` and the files of the `svg` decorator.
//!
//! Nothing is rasterised here. Painting does that, so it happens only for what is in view, and at its final size.

mod element;
mod library;
mod player;
mod playheads;

use std::cell::Cell;

use footlight_dom::{Dom, Node, NodeId};
use footlight_paint::Rect;
use footlight_project::{Atom, Diagnostic, Diagnostics, Files, Location, PathError};
use footlight_style::{Damage, ImageSource};
use footlight_vector::{Format, Graphic, Playback, Timeline};
use rustc_hash::FxHashMap;

use self::element::{Content, Lookup};
use self::library::{Library, Origin};
pub use self::player::MAX_LOTTIE_SPEED;
use self::player::Player;
pub use self::playheads::Playheads;
use crate::{Images, Picture};

/// How many animations it is advised to play at once.
const ADVISED_PLAYING: usize = 4;

/// The vector graphics of every document.
#[derive(Default)]
pub struct Vectors {
    pub(crate) library: Library,
    contents: FxHashMap<NodeId, Content>,
    players: FxHashMap<NodeId, Player>,
    /// Where each decorator's reference that was accepted leads.
    decorators: FxHashMap<ImageSource, Origin>,
    /// An element whose graphic was too much work to finish.
    overloaded: Cell<Option<NodeId>>,
    /// Whether more played in the last frame than is advised.
    was_crowded: bool,
}

/// What to paint over a box.
#[derive(Clone, Copy)]
pub struct Artwork<'a> {
    /// The file.
    pub graphic: &'a Graphic,
    /// The part of it to show.
    pub view: Rect,
    /// Of an animation.
    pub frame: Option<f64>,
}

/// For painting.
impl Vectors {
    /// What an element shows, which is taken to be painted now.
    pub fn artwork(&self, element: NodeId) -> Option<Artwork<'_>> {
        let Content::Graphic(graphic, view) = self.contents.get(&element)? else { return None };
        let frame = self.players.get(&element).map(|player| {
            player.painted.set(Some(player.playback.frame()));
            player.playback.frame()
        });
        Some(Artwork { graphic, view: *view, frame })
    }

    /// What an `svg` decorator shows, once its file has arrived.
    pub fn decorator(&self, source: ImageSource, crop_to_content: bool) -> Option<Artwork<'_>> {
        let graphic = self.library.arrived(self.decorators.get(&source)?)?;
        Some(Artwork { graphic, view: graphic.view(crop_to_content), frame: None })
    }

    /// Takes note that a graphic of this element could not be drawn in full.
    pub fn notice_overload(&self, element: NodeId) {
        self.overloaded.set(Some(element));
    }

    /// Whether an element shows an animation.
    pub fn is_animated(&self, element: NodeId) -> bool {
        self.players.contains_key(&element)
    }

    pub(crate) fn fallback(&self, element: NodeId) -> Option<&Picture> {
        if let Content::Picture(picture, _) = self.contents.get(&element)? { Some(picture) } else { None }
    }
}

/// Files.
impl Vectors {
    pub(crate) const TAGS: [Atom; 2] = [Atom::SVG, Atom::LOTTIE];

    /// Whether any file has been asked for and not yet taken in.
    pub fn is_waiting(&self) -> bool {
        self.library.is_waiting()
    }

    /// Lets the files that failed be read again when they are next asked for, as a reload should.
    pub fn forget_failures(&mut self, files: &mut Files) {
        self.library.forget_failures(files);
    }

    pub(crate) fn request_decorator(
        &mut self,
        source: ImageSource,
        asker: NodeId,
        location: Location,
    ) -> Result<(), Diagnostic> {
        let refusal = |error: PathError| Diagnostic::error("refused-path", location, error.to_string());
        let origin = match self.decorators.get(&source) {
            Some(origin) => origin.clone(),
            None => Origin::File(source.base.resolve(source.name.as_str()).map_err(refusal)?, Format::Svg),
        };
        self.decorators.insert(source, origin.clone());
        _ = self.library.get(origin, asker, location);
        Ok(())
    }

    /// Looks again at the `touched` elements, and at those whose inline text changed.
    pub(crate) fn update(
        &mut self,
        dom: &mut Dom,
        touched: &[NodeId],
        images: &mut Images,
        diagnostics: &mut Diagnostics,
    ) {
        let mut rewritten = Vec::new();
        if self.contents.len() > self.players.len() {
            let resized = dom
                .pending_damage()
                .map(|(id, _, damage)| (id, damage))
                .filter(|(_, damage)| damage.contains(Damage::LAYOUT));
            let owners =
                resized.filter_map(|(id, _)| dom.get(id).filter(|node| node.is_text()).map_or(Some(id), Node::parent));
            rewritten.extend(owners.filter(|owner| self.contents.contains_key(owner)));
        }
        touched.iter().chain(&rewritten).for_each(|&id| self.refresh(dom, id, images, diagnostics));
    }

    /// Looks again at the elements whose files have arrived.
    pub(crate) fn receive(
        &mut self,
        dom: &mut Dom,
        images: &mut Images,
        files: &mut Files,
        diagnostics: &mut Diagnostics,
    ) {
        // A failure asks for a fallback.
        while self.library.is_waiting() {
            let askers = self.library.receive(files, diagnostics);
            if askers.is_empty() {
                break;
            }
            for id in askers {
                dom.damage(id, Damage::PAINT);
                self.refresh(dom, id, images, diagnostics);
            }
        }
    }

    /// Works out the content and size of `id` anew, if it is an `<svg>` or `<lottie>`.
    pub(crate) fn refresh(&mut self, dom: &mut Dom, id: NodeId, images: &mut Images, diagnostics: &mut Diagnostics) {
        let Some(node) = dom.get(id).filter(|node| Self::TAGS.contains(&node.tag()) && node.is_connected()) else {
            return;
        };
        let (content, intrinsic) = Lookup { dom, id, node, library: &mut self.library, images, diagnostics }.resolve();
        let is_new = self.contents.get(&id) != Some(&content);
        if is_new {
            self.players.remove(&id);
        }
        if let Content::Graphic(graphic, _) = &content
            && let Some(timeline) = graphic.timeline()
        {
            self.players.entry(id).or_insert_with(|| Player::new(timeline)).follow_attributes(
                node,
                timeline,
                diagnostics,
            );
        }
        if is_new || self.players.get(&id).is_some_and(Player::is_behind) {
            dom.damage(id, Damage::PAINT);
        }
        self.contents.insert(id, content);
        _ = dom.set_intrinsic(id, Some(intrinsic));
    }

    /// Lets go of what removed nodes showed, unless they were only moved.
    pub(crate) fn forget(&mut self, dom: &Dom, removed: &[NodeId]) {
        if !self.contents.is_empty() {
            for id in removed.iter().filter(|&&id| !dom.get(id).is_some_and(Node::is_connected)) {
                self.contents.remove(id);
                self.players.remove(id);
            }
        }
    }
}

/// Time. `is_seen` says which elements are in view; the others are never damaged and never wake the host.
impl Vectors {
    /// An element's animation and playhead.
    pub fn playback(&self, element: NodeId) -> Option<(&Timeline, &Playback)> {
        let Content::Graphic(graphic, _) = self.contents.get(&element)? else { return None };
        Some((graphic.timeline()?, &self.players.get(&element)?.playback))
    }

    /// Changes an element's playhead, if it has one.
    pub fn control(&mut self, dom: &mut Dom, element: NodeId, change: &dyn Fn(&mut Playback)) {
        let Some(player) = self.players.get_mut(&element) else { return };
        let was_due = player.playback.time_to_next_frame().is_some();
        change(&mut player.playback);
        player.is_fresh |= !was_due || player.is_behind();
        if player.is_behind() {
            dom.damage(element, Damage::PAINT);
        }
    }

    /// Lets `seconds` pass, which the host may have `slept` through.
    pub fn advance(
        &mut self,
        dom: &mut Dom,
        seconds: f64,
        slept: bool,
        is_calm: bool,
        is_seen: &dyn Fn(&Dom, NodeId) -> bool,
    ) {
        for (&id, player) in &mut self.players {
            if player.is_moving(is_calm) && !(player.is_fresh && slept) {
                player.playback.advance(seconds);
            }
            if player.is_behind() && is_seen(dom, id) {
                dom.damage(id, Damage::PAINT);
            }
        }
    }

    /// The seconds until an animation in view has another frame to show.
    pub fn time_to_next_frame(&self, dom: &Dom, is_calm: bool, is_seen: &dyn Fn(&Dom, NodeId) -> bool) -> Option<f64> {
        let waits = self.players.iter().filter_map(|(&id, player)| {
            let next = player.playback.time_to_next_frame().filter(|_| player.is_moving(is_calm));
            let is_due = player.is_behind() || next.is_some() && player.is_fresh;
            if is_due { Some(0.0) } else { next }.filter(|_| is_seen(dom, id))
        });
        waits.reduce(f64::min)
    }

    /// Ends a frame: stops an animation that is too much work to draw, and warns if too many play.
    pub fn end_frame(
        &mut self,
        dom: &Dom,
        is_calm: bool,
        is_seen: &dyn Fn(&Dom, NodeId) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        let location = |id| dom.get(id).map(Node::location).unwrap_or_default();
        if let Some(id) = self.overloaded.take() {
            diagnostics.error("too-complex", location(id), "its SVG or Lottie is too complex or deep to draw in full");
            self.players.entry(id).and_modify(|player| player.playback.pause());
        }
        self.players.values_mut().for_each(|player| player.is_fresh = player.painted.get().is_none());
        let playing = self.players.iter().filter(|&(&id, player)| player.is_moving(is_calm) && is_seen(dom, id));
        let (count, last) = playing.fold((0, None), |(count, last), (&id, _)| (count + 1, last.max(Some(id))));
        let is_crowded = count > ADVISED_PLAYING;
        if let Some(last) = last.filter(|_| is_crowded && !self.was_crowded) {
            let message = format!("{count} animations play at once; at most {ADVISED_PLAYING} are advised");
            diagnostics.warning("lottie-budget", location(last), message);
        }
        self.was_crowded = is_crowded;
    }
}
