//! A project in a zip file, read in place: a file is inflated when it is asked for, and nothing is extracted.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use rustc_hash::FxHashMap;

use crate::{FileError, Files, ProjectPath, Source};

/// The files of a zip archive, stored or deflated. An entry whose name is not a safe path is left out.
pub struct Zip {
    archive: ZipSliceArchive<Vec<u8>>,
    entries: FxHashMap<ProjectPath, (ZipArchiveEntryWayfinder, CompressionMethod)>,
}

fn damaged(cause: impl std::fmt::Display) -> FileError {
    FileError::Other(format!("the zip file can't be read: {cause}"))
}

impl Zip {
    /// Reads the archive's directory.
    pub fn new(bytes: Vec<u8>) -> Result<Self, FileError> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut entries = FxHashMap::default();
        let mut directory = archive.entries();
        while let Some(entry) = directory.next_entry().map_err(damaged)? {
            if !entry.is_dir()
                && let Ok(path) = ProjectPath::new(&String::from_utf8_lossy(entry.file_path().as_ref()))
            {
                entries.insert(path, (entry.wayfinder(), entry.compression_method()));
            }
        }
        Ok(Self { archive, entries })
    }
}

impl Source for Zip {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let &(place, method) = self.entries.get(&path).ok_or(FileError::NotFound)?;
        let size = place.uncompressed_size_hint();
        if size > Files::MAX_BYTES as u64 {
            return Err(FileError::TooLarge);
        }
        let entry = self.archive.get_entry(place).map_err(damaged)?;
        let inflated: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(damaged("only stored and deflated files are supported")),
        };
        // An entry that is larger than it claims stops here, and then fails its check.
        let mut content = Vec::new();
        entry.verifying_reader(inflated.take(size + 1)).read_to_end(&mut content).map_err(damaged)?;
        Ok(content)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn stored(files: &[(&str, &str)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
        for &(name, content) in files {
            let (mut entry, config) = archive.new_file(name).start().unwrap();
            let mut writer = config.wrap(&mut entry);
            writer.write_all(content.as_bytes()).unwrap();
            let (_, descriptor) = writer.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap();
        bytes
    }

    fn read(bytes: Vec<u8>, path: &str) -> Result<Vec<u8>, FileError> {
        Zip::new(bytes)?.read(ProjectPath::new(path).unwrap())
    }

    #[test]
    fn files_are_found_by_path() {
        let bytes = stored(&[("ui/a.rml", "first"), ("b.rml", "second")]);
        assert_eq!(read(bytes.clone(), "ui/a.rml"), Ok(b"first".into()));
        assert_eq!(read(bytes, "a.rml"), Err(FileError::NotFound));
    }

    #[test]
    fn damage_to_any_byte_never_gives_other_content() {
        let bytes = stored(&[("a.rml", "content")]);
        let mut failures = 0;
        for index in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[index] ^= 0x55;
            match read(damaged, "a.rml") {
                Ok(content) => assert_eq!(content, b"content"),
                Err(_) => failures += 1,
            }
        }
        assert!(failures > "content".len());
    }
}
