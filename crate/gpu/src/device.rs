//! Opens a device, for hosts that have none of their own.

use crate::GpuError;

/// An open device.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// What it was opened on.
    pub adapter: wgpu::Adapter,
    /// Makes resources.
    pub device: wgpu::Device,
    /// Takes uploads and commands.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// A device that can draw to `surface`, with textures as large as its adapter allows, and timestamps if it has them.
    pub async fn request(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let required_limits =
            wgpu::Limits::default().or_worse_values_from(&adapter.limits()).using_resolution(adapter.limits());
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("footlight"),
            required_features,
            required_limits,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        Ok(Self { adapter, device, queue })
    }

    /// A device for drawing offscreen. wgpu's environment variables, such as `WGPU_BACKEND`, apply.
    pub async fn headless() -> Result<Self, GpuError> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(GpuError::NoBackend);
        }
        Self::request(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None).await
    }
}
