//! A project in a zip file, read in place: a file is inflated when it is asked for, and nothing is extracted.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord, ZipSliceArchive};
use rustc_hash::FxHashMap;

use crate::{FileError, Files, Manifest, ProjectPath, Source, check_content};

type Entry = (ZipArchiveEntryWayfinder, CompressionMethod);

/// The files of a zip archive, stored or deflated. An entry whose name is not a safe path is left out.
///
/// If one folder wraps them all, that folder is the root. Paths that start with its name are still found.
pub struct Zip {
    archive: ZipSliceArchive<Vec<u8>>,
    entries: FxHashMap<ProjectPath, Entry>,
    /// The wrapping folder's name and a slash.
    wrapper: Option<&'static str>,
    has_unreadable_names: bool,
}

fn damaged(cause: impl std::fmt::Display) -> FileError {
    FileError::Other(format!("the zip file can't be read: {cause}"))
}

/// An entry's name, if it is in UTF-8. Archivers that write a local encoding add that in a field of its own.
fn name(entry: &ZipFileHeaderRecord) -> Option<String> {
    let unicode = entry.extra_fields().find(|&(id, _)| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    // The field starts with a version and a checksum.
    let unicode = unicode.and_then(|(_, field)| field.get(5..)).filter(|name| !name.is_empty());
    String::from_utf8(unicode.unwrap_or(entry.file_path().as_ref()).into()).ok()
}

/// Whether this is a folder, or what a file manager adds to an archive.
fn is_clutter(name: &str) -> bool {
    let is_metadata = |segment| matches!(segment, "__MACOSX" | ".DS_Store" | "Thumbs.db");
    name.ends_with(['/', '\\']) || name.split(['/', '\\']).any(is_metadata)
}

impl Zip {
    /// The most entries in an archive.
    pub const MAX_ENTRIES: usize = 65_535;
    /// The most that all of them expand to.
    pub const MAX_EXPANDED_BYTES: u64 = 2 << 30;

    /// Reads the archive's directory. A cooked package of a later version is refused.
    pub fn new(bytes: Vec<u8>) -> Result<Self, FileError> {
        check_content(ProjectPath::NONE, &bytes)?;
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut files, mut has_unreadable_names) = (Vec::new(), false);
        let (mut count, mut expanded) = (0, 0_u64);
        let mut directory = archive.entries();
        while let Some(entry) = directory.next_entry().map_err(damaged)? {
            (count, expanded) = (count + 1, expanded.saturating_add(entry.uncompressed_size_hint()));
            if count > Self::MAX_ENTRIES || expanded > Self::MAX_EXPANDED_BYTES {
                let (entries, size) = (Self::MAX_ENTRIES, Self::MAX_EXPANDED_BYTES >> 30);
                return Err(damaged(format_args!("it has more than {entries} entries, or expands past {size} GiB")));
            }
            let name = name(&entry);
            has_unreadable_names |= name.is_none();
            if let Some(Ok(path)) = name.filter(|name| !is_clutter(name)).map(|name| ProjectPath::new(&name)) {
                files.push((path, (entry.wayfinder(), entry.compression_method())));
            }
        }
        let first_folder = files.first().and_then(|(path, _)| path.as_str().split_inclusive('/').next());
        let wraps = |top: &&str| top.ends_with('/') && files.iter().all(|(path, _)| path.as_str().starts_with(top));
        let wrapper = first_folder.filter(wraps);
        let unwrapped = files.into_iter().map(|(path, entry)| (inside(wrapper, path).unwrap_or(path), entry));
        let zip = Self { archive, entries: unwrapped.collect(), wrapper, has_unreadable_names };
        zip.manifest()?;
        Ok(zip)
    }

    /// The manifest, if this is a cooked package.
    pub fn manifest(&self) -> Result<Option<Manifest>, FileError> {
        match self.read(ProjectPath::new(Manifest::FILE_NAME).map_err(damaged)?) {
            Err(FileError::NotFound) => Ok(None),
            bytes => Manifest::parse(&bytes?).map(Some),
        }
    }

    fn entry(&self, path: ProjectPath) -> Result<Entry, FileError> {
        match self.entries.get(&path).or_else(|| self.entries.get(&inside(self.wrapper, path)?)) {
            Some(&entry) => Ok(entry),
            None if self.has_unreadable_names && !path.as_str().is_ascii() => {
                Err(damaged("its file names are not in UTF-8; make it again with that encoding"))
            }
            None => Err(FileError::NotFound),
        }
    }
}

/// The rest of a path that starts with the wrapping folder.
fn inside(wrapper: Option<&str>, path: ProjectPath) -> Option<ProjectPath> {
    ProjectPath::new(path.as_str().strip_prefix(wrapper?)?).ok()
}

impl Source for Zip {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let (place, method) = self.entry(path)?;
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

    fn list(&self) -> Option<Vec<ProjectPath>> {
        Some(self.entries.keys().copied().collect())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use rawzip::path::EntryPath;

    use super::*;

    fn stored(files: &[(impl AsRef<[u8]>, &str)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
        for (name, content) in files {
            let (mut entry, config) = archive.new_file(EntryPath::verbatim(name.as_ref())).start().unwrap();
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
    fn zips_as_file_managers_make_them_read_as_clean_ones() {
        let names =
            ["我的 UI\\", "我的 UI\\界面\\菜单.rml", "__MACOSX/我的 UI/._菜单.rml", ".DS_Store", "我的 UI/a.rcss"];
        let bytes = stored(&names.map(|name| (name, name)));
        assert_eq!(read(bytes.clone(), "界面/菜单.rml"), Ok(names[1].into()));
        assert_eq!(read(bytes.clone(), "我的 UI/a.rcss"), Ok(names[4].into()));
        assert_eq!(Zip::new(bytes).unwrap().entries.len(), 2);
    }

    #[test]
    fn a_name_in_a_local_encoding_is_read_from_its_unicode_field_or_explained() {
        let in_gbk = b"\xB2\xCB\xB5\xA5.rml";
        assert!(read(stored(&[(in_gbk, "")]), "菜单.rml").unwrap_err().to_string().contains("not in UTF-8"));

        let mut bytes = Vec::new();
        let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
        let field = ["\x01\0\0\0\0", "菜单.rml"].concat();
        let file = archive.new_file(EntryPath::verbatim(&in_gbk[..]));
        let file = file.extra_field(ExtraFieldId::INFO_ZIP_UNICODE_PATH, field.as_bytes(), Default::default());
        let (mut entry, config) = file.unwrap().start().unwrap();
        let (_, descriptor) = config.wrap(&mut entry).finish().unwrap();
        entry.finish(descriptor).unwrap();
        archive.finish().unwrap();
        assert_eq!(read(bytes, "菜单.rml"), Ok(Vec::new()));
    }

    #[test]
    fn an_archive_that_expands_too_far_is_refused_unread() {
        let mut bytes = stored(&[("a.rml", "content")]);
        let header = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[header + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
        assert!(read(bytes, "a.rml").unwrap_err().to_string().contains("expands past 2 GiB"));
    }

    #[test]
    fn an_archive_of_too_many_entries_is_refused() {
        let bytes = stored(&vec![("a/", ""); Zip::MAX_ENTRIES + 1]);
        assert!(read(bytes, "a.rml").unwrap_err().to_string().contains("more than 65535 entries"));
    }

    #[test]
    fn a_later_package_and_a_page_in_a_zips_place_are_named() {
        let later = stored(&[(Manifest::FILE_NAME, r#"{"format": "footlight-package", "version": 2}"#)]);
        assert!(read(later, "a.rml").unwrap_err().to_string().contains("version 2, and this Footlight reads up to 1"));
        assert_eq!(read(b"<!DOCTYPE html><title>Sign in</title>".into(), "a.rml"), Err(FileError::WebPage));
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
