//! Footlight's command line on the desktop.

mod capture;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Footlight on the desktop.
#[derive(Parser)]
#[command(version)]
enum Command {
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
    let result = match Command::parse() {
        Command::Capture { out, scenarios } => capture::run(&out, &scenarios),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
