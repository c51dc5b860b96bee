//! The options that both commands share: which graphics API draws, and whether its statistics are printed.

use std::error::Error;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use footlight::Value;
use footlight_gpu::Gpu;
use wgpu::Backends;

#[derive(Args, Clone, Copy)]
pub struct Graphics {
    /// The graphics API [default: dx12 in a Windows build with that feature, metal on macOS, else vulkan]
    #[arg(long, global = true)]
    backend: Option<Backend>,
    /// Prints a line of JSON for each frame drawn.
    #[arg(long, global = true)]
    pub render_stats: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Backend {
    Dx12,
    Metal,
    Vulkan,
}

impl Backend {
    fn flag(self) -> Backends {
        match self {
            Self::Dx12 => Backends::DX12,
            Self::Metal => Backends::METAL,
            Self::Vulkan => Backends::VULKAN,
        }
    }

    fn is_built(self) -> bool {
        wgpu::Instance::enabled_backend_features().contains(self.flag())
    }
}

impl Graphics {
    pub fn instance(self) -> Result<wgpu::Instance, String> {
        let preferred = [Backend::Dx12, Backend::Metal].into_iter().find(|backend| backend.is_built());
        let backend = self.backend.or(preferred).unwrap_or(Backend::Vulkan);
        if !backend.is_built() {
            return Err(format!(
                "this build has no {backend:?} back end (DX12 needs Windows and `--features dx12`, and Metal needs macOS)"
            ));
        }
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Ok(wgpu::Instance::new(wgpu::InstanceDescriptor { backends: backend.flag(), ..defaults }))
    }

    pub fn open(self, instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Gpu, Box<dyn Error>> {
        let gpu = pollster::block_on(Gpu::request(instance, surface))?;
        if self.render_stats {
            let wgpu::AdapterInfo { name, backend, .. } = gpu.adapter.get_info();
            eprintln!("drawing with {backend} on {name}");
        }
        Ok(gpu)
    }
}

/// Unlike `println!`, this outlives a reader that has had enough, such as `head`.
pub fn print_line(line: &Value) {
    _ = writeln!(io::stdout(), "{line}");
}
