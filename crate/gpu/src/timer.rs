//! The GPU's time for each pass. One frame is measured at a time, and nothing waits for its result.

use crate::owned::OwnedBuffer;
use crate::{Pass, PassTimes};
use futures_channel::oneshot;
use wgpu::BufferUsages;

/// A frame with more render passes than this has only the first ones timed.
const MAX_PASSES: usize = 512;
const BYTES: u64 = MAX_PASSES as u64 * 2 * wgpu::QUERY_SIZE as u64;

pub(crate) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: OwnedBuffer,
    readable: OwnedBuffer,
    /// The stage that each pair of timestamps belongs to.
    passes: Vec<Pass>,
    in_flight: Option<oneshot::Receiver<bool>>,
    pub latest: Option<PassTimes>,
}

impl GpuTimer {
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let label = Some("footlight timestamps");
        let buffer = |usage| OwnedBuffer::new(device, BYTES, usage);
        let queries = wgpu::QuerySetDescriptor { label, ty: wgpu::QueryType::Timestamp, count: MAX_PASSES as u32 * 2 };
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&queries),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
            passes: Vec::new(),
            in_flight: None,
            latest: None,
        })
    }

    /// Takes in a result that has arrived, which lets the coming frame be measured.
    pub fn begin_frame(&mut self, queue: &wgpu::Queue) {
        match self.in_flight.as_mut().map(oneshot::Receiver::try_recv) {
            Some(Ok(None)) => return,
            Some(Ok(Some(true))) => {
                self.latest = self.readable.0.get_mapped_range(..).ok().map(|bytes| {
                    let mut times = PassTimes::default();
                    for (&pass, pair) in self.passes.iter().zip(bytes.as_chunks::<16>().0) {
                        let [begin, end]: [u64; 2] = bytemuck::cast(*pair);
                        times.add(
                            pass,
                            end.saturating_sub(begin) as f64 * f64::from(queue.get_timestamp_period()) / 1e6,
                        );
                    }
                    times
                });
                self.readable.0.unmap();
            }
            _ => {}
        }
        self.in_flight = None;
        self.passes.clear();
    }

    pub fn time(&mut self, pass: Pass) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        if self.in_flight.is_some() || self.passes.len() == MAX_PASSES {
            return None;
        }
        let first = self.passes.len() as u32 * 2;
        self.passes.push(pass);
        let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(first), Some(first + 1));
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index,
            end_of_pass_write_index,
        })
    }

    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.in_flight.is_none() && !self.passes.is_empty() {
            encoder.resolve_query_set(&self.queries, 0..self.passes.len() as u32 * 2, &self.resolved.0, 0);
            encoder.copy_buffer_to_buffer(&self.resolved.0, 0, &self.readable.0, 0, BYTES);
            let (sender, receiver) = oneshot::channel();
            encoder.map_buffer_on_submit(&self.readable.0, wgpu::MapMode::Read, .., |result| {
                _ = sender.send(result.is_ok())
            });
            self.in_flight = Some(receiver);
        }
    }
}

/// On the web, dropping a query set does not free it.
impl Drop for GpuTimer {
    fn drop(&mut self) {
        self.queries.destroy();
    }
}
