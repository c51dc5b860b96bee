//! Names each effect's result by all that goes into it, so that nothing has to say when a saved one is out of date.
//! An effect that depends on the host's scene or on one of its textures has no name, and is drawn on every frame.

use super::layers::pixels_of;
use super::{Request, Scene};
use footlight_paint::{Command, DisplayList, Effect, Filter};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// Of what has been drawn on a canvas so far.
type Content = Option<FxHasher>;

#[derive(Default)]
pub(super) struct Hashes {
    /// By command: of the layer that it begins, and of its backdrop.
    layers: Vec<Option<u64>>,
    backdrops: Vec<Option<u64>>,
    /// For each open layer, the command that began it and the content around it.
    open: Vec<(usize, Content)>,
}

impl Hashes {
    pub fn layer(&self, command: usize) -> Option<u64> {
        *self.layers.get(command)?
    }

    pub fn backdrop(&self, command: usize) -> Option<u64> {
        *self.backdrops.get(command)?
    }

    pub fn contains(&self, hash: u64) -> bool {
        self.layers.contains(&Some(hash)) || self.backdrops.contains(&Some(hash))
    }

    /// Returns whether a backdrop outside all layers, and so over the scene, is in view.
    pub fn compute(&mut self, list: &DisplayList, commands: &[Command], request: &Request) -> bool {
        self.open.clear();
        for hashes in [&mut self.layers, &mut self.backdrops] {
            hashes.clear();
            hashes.resize(commands.len(), None);
        }
        let mut blank = FxHasher::default();
        blank.write(bytemuck::bytes_of(&[list.size, request.size]));
        blank.write_u32(list.atlas.generation());
        // Only a backdrop needs the hash of what is outside all layers.
        let mut content = match request.scene {
            Scene::Color(color) if commands.iter().any(|command| backdrop_of(command).is_some()) => {
                let mut content = blank.clone();
                color.hash(&mut content);
                Some(content)
            }
            _ => None,
        };
        let mut reads_scene = false;
        for (index, command) in commands.iter().enumerate() {
            let backdrop = backdrop_of(command);
            if let Some(backdrop) = backdrop {
                reads_scene |= self.open.is_empty() && !pixels_of(list, backdrop, request.size).is_empty();
                self.backdrops[index] = filtered(content.clone(), list, backdrop, request);
            }
            match command {
                Command::Draw { quads, tile } => {
                    add(&mut content, |hasher| list.hash_batch(quads.clone(), *tile, hasher))
                }
                Command::BeginLayer { .. } => self.open.push((index, content.replace(blank.clone()))),
                Command::BeginMask => content.iter_mut().for_each(|hasher| hasher.write_u8(1)),
                Command::EndLayer => {
                    let Some((begin, outer)) = self.open.pop() else { continue };
                    let Command::BeginLayer { layer, .. } = &commands[begin] else { continue };
                    self.layers[begin] = filtered(std::mem::replace(&mut content, outer), list, layer, request);
                    add_result(&mut content, list, layer, self.layers[begin]);
                }
                _ => {}
            }
            if let Some(backdrop) = backdrop {
                add_result(&mut content, list, backdrop, self.backdrops[index]);
            }
        }
        reads_scene
    }
}

fn backdrop_of(command: &Command) -> Option<&Effect> {
    match command {
        Command::Backdrop(backdrop) | Command::BeginLayer { backdrop: Some(backdrop), .. } => Some(backdrop),
        _ => None,
    }
}

fn add(content: &mut Content, write: impl FnOnce(&mut FxHasher) -> Option<()>) {
    content.take_if(|hasher| write(hasher).is_none());
}

fn add_result(content: &mut Content, list: &DisplayList, effect: &Effect, result: Option<u64>) {
    add(content, |hasher| {
        hasher.write_u64(result?);
        list.hash_batch(effect.quad..effect.quad + 1, None, hasher)
    });
}

fn filtered(content: Content, list: &DisplayList, effect: &Effect, request: &Request) -> Option<u64> {
    let mut hasher = content?;
    hasher.write(bytemuck::bytes_of(&pixels_of(list, effect, request.size)));
    for filter in list.filters(effect) {
        match *filter {
            Filter::Color(matrix) => hasher.write(bytemuck::bytes_of(&matrix)),
            Filter::Blur { sigma } => hasher.write(bytemuck::bytes_of(&sigma)),
            Filter::DropShadow { color, offset, sigma } => {
                color.hash(&mut hasher);
                hasher.write(bytemuck::bytes_of(&offset.extend(sigma)));
            }
        }
    }
    Some(hasher.finish())
}
