//! Unpacks a zip into the cache. Nothing is written outside its own folder or through a link:
//! a link becomes a second name for the file that it points to.

mod names;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use crate::cache::kept;
use crate::files::{self, shown};
use crate::process::{make_executable, make_link, Cancel};

const MOST_GIB: u64 = 4;
const MOST_ENTRIES: usize = 200_000;
const LONGEST_LINK: u64 = 4096;

struct Entry {
    /// Relative, and without `..`.
    path: PathBuf,
    size: u64,
    checksum: u32,
    mode: u32,
    is_folder: bool,
    is_deflated: bool,
    place: ZipArchiveEntryWayfinder,
}

impl Entry {
    fn is_link(&self) -> bool {
        self.mode & 0o170_000 == 0o120_000
    }
}

/// Looks at the content, since a package may be called `.zip`, `.kpp` or anything else.
pub fn is_zip(path: &Path) -> bool {
    path.is_file() && files::head_of(path, 2) == b"PK"
}

/// The folder that holds its content, named as the zip is. A zip is unpacked only once.
pub fn unpack(zip: &Path, cancel: &Cancel) -> Result<PathBuf> {
    let unpack = || {
        let (archive, entries) = open(zip)?;
        let name = zip.file_stem().filter(|name| !files::is_clutter(Path::new(name)));
        let name = name.unwrap_or("package".as_ref());
        let content =
            entries.iter().map(|entry| (&entry.path, entry.size, entry.checksum, entry.mode));
        let key = (files::as_named(zip), content.collect::<Vec<_>>());
        let kept = kept::folder(files::UNPACKED_ZIPS, &key, |draft| {
            extract(&archive, &entries, &draft.join(name), cancel)
        })?;
        anyhow::Ok(kept.join(name))
    };
    unpack().with_context(|| format!("cannot unpack {}", shown(zip)))
}

/// Applies the size limits of one zip to all the zips that came out of it, together. Their other
/// errors are reported when each is unpacked.
pub fn check_together(zips: &[PathBuf]) -> Result<()> {
    let (mut size, mut count) = (0, 0);
    for (_, entries) in zips.iter().filter_map(|zip| open(zip).ok()) {
        size += entries.iter().map(|entry| entry.size).sum::<u64>();
        count += entries.len();
        ensure!(size <= MOST_GIB << 30 && count <= MOST_ENTRIES, too_large());
    }
    Ok(())
}

/// Reads only the zip's index, so that a refusal is quick.
fn open(zip: &Path) -> Result<(ZipArchive<FileReader>, Vec<Entry>)> {
    let mut buffer = vec![0; 4 * rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(File::open(zip)?, &mut buffer)
        .context("the zip is incomplete or damaged; download it again")?;
    let mut records = archive.entries(&mut buffer);
    let (mut entries, mut raw_names, mut total) = (Vec::new(), Vec::new(), 0_u64);
    while let Some(record) = records.next_entry()? {
        let name = names::stored(&record);
        let method = record.compression_method();
        ensure!(!record.flags().is_encrypted(), "it is encrypted; unpack it, and name the folder");
        ensure!(
            method == CompressionMethod::DEFLATE || method == CompressionMethod::STORE,
            "`{}` is not compressed with deflate; unpack the zip, and name the folder",
            files::escaped(&name)
        );
        total = total.saturating_add(record.uncompressed_size_hint());
        ensure!(total <= MOST_GIB << 30 && entries.len() < MOST_ENTRIES, too_large());
        entries.push(Entry {
            path: PathBuf::new(),
            size: record.uncompressed_size_hint(),
            checksum: record.crc32(),
            mode: record.mode().value(),
            is_folder: false,
            is_deflated: method == CompressionMethod::DEFLATE,
            place: record.wayfinder(),
        });
        raw_names.push(name);
    }
    let mut checksums = HashMap::new();
    for (entry, name) in entries.iter_mut().zip(names::decode(&raw_names)) {
        let name = name.replace('\\', "/");
        entry.is_folder = name.ends_with('/');
        // Dropbox adds an entry `/` for the zip's own root.
        entry.path = below(Path::new(""), if name == "/" { "" } else { &name })
            .with_context(|| format!("its entry `{name}` would land outside its folder"))?;
        let first = *checksums.entry(entry.path.clone()).or_insert(entry.checksum);
        ensure!(
            first == entry.checksum || files::is_clutter(&entry.path),
            "it holds two different files called `{name}`; unpack it, and name the folder"
        );
    }
    Ok((archive, entries))
}

fn too_large() -> String {
    format!(
        "it holds more than {MOST_GIB} GiB or {MOST_ENTRIES} files; if you trust it, unpack it and name the folder"
    )
}

/// Where `name` leads from `folder`, unless that is outside the zip.
fn below(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = Some(folder.to_owned()).filter(|_| !name.starts_with('/'))?;
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => path.pop().then_some(())?,
            part => path.push(&*names::shortened(&files::storable_name(part))),
        }
    }
    Some(path)
}

fn extract(
    archive: &ZipArchive<FileReader>,
    entries: &[Entry],
    root: &Path,
    cancel: &Cancel,
) -> Result<()> {
    fs::create_dir(root)?;
    let mut links = Vec::new();
    for entry in entries {
        cancel.check()?;
        let (path, name) = (root.join(&entry.path), entry.path.display());
        let mut write = || {
            fs::create_dir_all(if entry.is_folder {
                &path
            } else {
                path.parent().unwrap_or(root)
            })?;
            if entry.is_link() {
                ensure!(entry.size <= LONGEST_LINK, "the link is too long");
                let mut target = Vec::new();
                copy(archive, entry, &mut target)?;
                let folder = entry.path.parent().unwrap_or(&entry.path);
                let target = below(folder, &files::text::decode(&target))
                    .context("it is a link to a place outside the zip")?;
                links.push((path.clone(), root.join(target)));
            } else if !entry.is_folder {
                copy(archive, entry, &mut File::create(&path)?)?;
                if entry.mode & 0o100 != 0 {
                    make_executable(&path)?;
                }
            }
            anyhow::Ok(())
        };
        write().with_context(|| format!("`{name}`"))?;
    }
    resolve(links, root, MOST_ENTRIES - entries.len())
}

/// Never writes more than the index promised.
fn copy(archive: &ZipArchive<FileReader>, entry: &Entry, to: &mut impl io::Write) -> Result<()> {
    let stored = archive.get_entry(entry.place)?;
    let content: Box<dyn Read> = if entry.is_deflated {
        Box::new(DeflateDecoder::new(stored.reader()))
    } else {
        Box::new(stored.reader())
    };
    let written = io::copy(&mut stored.verifying_reader(content).take(entry.size + 1), to)?;
    ensure!(written == entry.size, "it is not of the size that the zip states");
    Ok(())
}

/// A link waits for those that it points to or that lie in the folder it points to.
fn resolve(mut links: Vec<(PathBuf, PathBuf)>, root: &Path, mut room: usize) -> Result<()> {
    let mut dangling = Vec::new();
    while !links.is_empty() {
        let is_ready = |target: &Path| {
            target.is_file()
                || (target.is_dir() && !links.iter().any(|(link, _)| link.starts_with(target)))
        };
        let (ready, waiting): (Vec<_>, Vec<_>) =
            links.iter().cloned().partition(|(_, target)| is_ready(target));
        if ready.is_empty() {
            // A repository's zip lacks its submodules, which most of a contest can do without.
            let (count, names) = (links.len(), links.iter().map(|(link, _)| link.clone()));
            let pending: HashSet<PathBuf> = names.collect();
            let lost = links.extract_if(.., |(_, target)| {
                !target.exists() && !target.ancestors().any(|above| pending.contains(above))
            });
            dangling.extend(lost.map(|(link, _)| link));
            if let Some((link, _)) = links.first().filter(|_| links.len() == count) {
                bail!(
                    "`{}` is a link that leads back to itself",
                    link.strip_prefix(root)?.display()
                );
            }
            continue;
        }
        for (link, target) in ready {
            for found in walkdir::WalkDir::new(&target) {
                let found = found?;
                room = room.checked_sub(1).with_context(too_large)?;
                let name: PathBuf =
                    link.iter().chain(found.path().strip_prefix(&target)?).collect();
                if found.file_type().is_dir() {
                    fs::create_dir(name)?;
                } else {
                    fs::hard_link(found.path(), name)?;
                }
            }
        }
        links = waiting;
    }
    // These are made last and lead to a name that no entry has, so nothing goes through them.
    let nowhere = root.with_file_name(".missing");
    for link in dangling {
        make_link(&nowhere, &link)?;
    }
    Ok(())
}
