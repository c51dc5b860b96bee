//! The GPU's copies of a display list's tables. A buffer grows by doubling and otherwise takes only what is pending.

use crate::GpuError;
use crate::owned::OwnedBuffer;
use crate::plan::Uniforms;
use crate::renderer::Upload;
use footlight_paint::{DisplayList, Table};
use std::ops::Range;
use wgpu::BufferUsages;

pub(crate) struct Tables {
    pub uniforms: OwnedBuffer,
    /// In the order of the shader's bindings.
    pub storage: [OwnedBuffer; Self::COUNT],
}

impl Tables {
    pub const COUNT: usize = 6;

    pub fn new(device: &wgpu::Device) -> Self {
        let create = |usage| OwnedBuffer::new(device, 4096, usage | BufferUsages::COPY_DST);
        Self {
            uniforms: create(BufferUsages::UNIFORM),
            storage: std::array::from_fn(|_| create(BufferUsages::STORAGE)),
        }
    }

    pub fn upload(
        &mut self,
        upload: &mut Upload,
        list: &DisplayList,
        uniforms: &Table<Uniforms>,
    ) -> Result<(), GpuError> {
        Rows::of(uniforms).upload(upload, &mut self.uniforms)?;
        let tables = [
            Rows::of(list.order()),
            Rows::of(list.primitives()),
            Rows::of(&list.placements),
            Rows::of(&list.transforms),
            Rows::of(&list.clips),
            Rows::of(&list.opacities),
        ];
        tables.iter().zip(&mut self.storage).try_for_each(|(rows, buffer)| rows.upload(upload, buffer))
    }
}

/// A table as bytes.
struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    pending: &'a [Range<usize>],
}

impl<'a> Rows<'a> {
    fn of<T: bytemuck::Pod + PartialEq>(table: &'a Table<T>) -> Self {
        Self { bytes: bytemuck::cast_slice(table.storage()), stride: size_of::<T>(), pending: table.pending() }
    }

    fn upload(&self, upload: &mut Upload, buffer: &mut OwnedBuffer) -> Result<(), GpuError> {
        let needed = self.bytes.len() as u64;
        let outgrown = needed > buffer.0.size();
        if outgrown {
            let limits = upload.device.limits();
            let size =
                needed.next_power_of_two().min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size);
            if size < needed {
                return Err(GpuError::ListSize(needed));
            }
            *buffer = OwnedBuffer::new(upload.device, size, buffer.0.usage());
            *upload.frame_bindings = None;
        }
        if outgrown || upload.everything {
            write(upload, buffer, 0, self.bytes);
        } else {
            for rows in self.pending {
                let start = rows.start * self.stride;
                write(upload, buffer, start, &self.bytes[start..rows.end * self.stride]);
            }
        }
        Ok(())
    }
}

fn write(upload: &mut Upload, buffer: &OwnedBuffer, start: usize, bytes: &[u8]) {
    if !bytes.is_empty() {
        upload.queue.write_buffer(&buffer.0, start as u64, bytes);
        upload.count(bytes.len());
    }
}
