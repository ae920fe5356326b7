//! Gives a program a large stack. On Windows its size is a field of the executable's header, and
//! whoever starts the program cannot change it. Linkers set 1 or 2 MiB.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::model::limits::Size;

/// A stack takes only address space until it is used, and then counts against the memory limit.
const FOR_64_BITS: Size = Size::from_mib(2048);
/// A 32-bit program has 2 GiB of address space for its heap and all its threads.
const FOR_32_BITS: Size = Size::from_mib(256);

/// The DOS header's field that says where the PE signature is.
const SIGNATURE_PLACE: u64 = 0x3C;
/// From the signature: the optional header's `Magic`, and its `SizeOfStackReserve`.
const MAGIC: u64 = 24;
const STACK_RESERVE: u64 = MAGIC + 72;

pub fn stack_ceiling() -> Size {
    FOR_64_BITS
}

/// Raises the stack size in an executable that was just built. Any other file stays as it is.
pub fn reserve_stack(executable: &Path) -> io::Result<()> {
    // One that is running cannot be opened for writing, but then it has been changed already.
    let Ok(Some((place, size))) = File::open(executable).and_then(change) else { return Ok(()) };
    let mut file = File::options().write(true).open(executable)?;
    file.seek(SeekFrom::Start(place))?;
    file.write_all(&(size.0 as u32).to_le_bytes())
}

/// Where to write which size. In a 64-bit header, that place holds the field's lower half.
fn change(mut file: impl Read + Seek) -> io::Result<Option<(u64, Size)>> {
    let mut field = |place: u64| -> io::Result<u64> {
        let mut bytes = [0; 4];
        file.seek(SeekFrom::Start(place))?;
        file.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes).into())
    };
    let start = field(SIGNATURE_PLACE)?;
    if field(0)?.to_le_bytes()[..2] != *b"MZ" || field(start)?.to_le_bytes()[..4] != *b"PE\0\0" {
        return Ok(None);
    }
    let size = match field(start + MAGIC)? & 0xFFFF {
        0x10B => FOR_32_BITS,
        0x20B => FOR_64_BITS,
        _ => return Ok(None),
    };
    Ok((field(start + STACK_RESERVE)? < size.0).then_some((start + STACK_RESERVE, size)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_executable_with_a_small_stack_is_changed() {
        let folder = tempfile::tempdir().unwrap();
        let (program, text) = (folder.path().join("a.exe"), folder.path().join("a.txt"));
        std::fs::copy(std::env::current_exe().unwrap(), &program).unwrap();
        let needs_change = || change(File::open(&program).unwrap()).unwrap().is_some();
        assert!(needs_change());
        reserve_stack(&program).unwrap();
        assert!(!needs_change());
        std::fs::write(&text, [0; 200]).unwrap();
        reserve_stack(&text).unwrap();
        assert_eq!(std::fs::read(text).unwrap(), [0; 200]);
    }
}
