//! Footlight's command line on the desktop.

mod capture;
mod graphics;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Footlight on the desktop.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    graphics: graphics::Graphics,
}

#[derive(Subcommand)]
enum Command {
    /// Shows a project in a window, with its flows, and reloads it when its files change. F3 shows statistics, and F5 starts afresh.
    View {
        /// The project's root, or a zip file of it.
        folder: PathBuf,
        /// A document, footlight.json, picture, Lottie or font, as a path from FOLDER [default: the project's entry]
        document: Option<String>,
    },
    /// Plays scenarios offscreen, and writes their snapshots and measures.
    Capture {
        /// The folder to write into; it is made if need be.
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// UiScenario files.
        #[arg(required = true, value_name = "SCENARIO")]
        scenarios: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    let Arguments { command, graphics } = Arguments::parse();
    let result = match command {
        Command::View { folder, document } => view::run(&folder, document, graphics),
        Command::Capture { out, scenarios } => capture::run(&out, &scenarios, graphics),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
