//! Creates processes. `std::process::Command` can neither create one inside a job, nor keep it from
//! inheriting the pipes of a program that another thread is starting.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{SetHandleInformation, HANDLE, HANDLE_FLAG_INHERIT};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::Threading::{
    CreateProcessW, DeleteProcThreadAttributeList, InitializeProcThreadAttributeList,
    UpdateProcThreadAttribute, BELOW_NORMAL_PRIORITY_CLASS, CREATE_NEW_PROCESS_GROUP,
    CREATE_NO_WINDOW, CREATE_UNICODE_ENVIRONMENT, EXTENDED_STARTUPINFO_PRESENT,
    PROCESS_INFORMATION, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST,
    STARTF_USESTDHANDLES, STARTUPINFOEXW,
};

use super::programs::is_batch_file;
use super::{checked, command_line, owned, wide};
use crate::process::environment;

pub struct Spawn<'a> {
    pub program: &'a Path,
    /// The name that it sees as its own, then its arguments.
    pub words: &'a [OsString],
    /// `NAME=value` entries that add to, or replace, those of the judge.
    pub environment: &'a [OsString],
    pub directory: &'a Path,
    /// Its stdin, stdout and stderr.
    pub streams: [BorrowedHandle<'a>; 3],
    /// The process is in this job from the moment when it exists.
    pub job: Option<BorrowedHandle<'a>>,
    pub flags: u32,
}

/// The flags for a program whose streams are files and pipes. Ctrl-C does not reach a new process
/// group, so it cannot look like a crash. Sharing the judge's console is quicker than making one.
pub fn flags_for_judged() -> u32 {
    // SAFETY: takes no pointers.
    let has_console = unsafe { GetConsoleCP() } != 0;
    CREATE_NEW_PROCESS_GROUP | if has_console { 0 } else { CREATE_NO_WINDOW }
}

impl Spawn<'_> {
    /// Returns the process's id and handle.
    pub fn start(&self) -> io::Result<(u32, OwnedHandle)> {
        let (program, line) = if is_batch_file(self.program) {
            let windows = std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
            let shell = PathBuf::from(windows).join(r"System32\cmd.exe");
            (shell, command_line::for_batch_file(self.words)?)
        } else {
            (self.program.to_owned(), command_line::for_program(self.words))
        };
        let (program, mut line, directory) = (wide(program)?, wide(line)?, wide(self.directory)?);
        let variables = environment_block(self.environment)?;
        // The list must not have a handle twice, so each stream gets a copy of its own.
        let copies = self.streams.iter().map(inheritable).collect::<io::Result<Vec<_>>>()?;
        let streams: Vec<HANDLE> = copies.iter().map(AsRawHandle::as_raw_handle).collect();
        let jobs: Vec<HANDLE> = self.job.iter().map(AsRawHandle::as_raw_handle).collect();
        let mut attributes = Attributes::new(&[
            (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams),
            (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
        ])?;
        let mut startup =
            STARTUPINFOEXW { lpAttributeList: attributes.pointer(), ..Default::default() };
        let basic = &mut startup.StartupInfo;
        (basic.cb, basic.dwFlags) = (size_of::<STARTUPINFOEXW>() as u32, STARTF_USESTDHANDLES);
        (basic.hStdInput, basic.hStdOutput, basic.hStdError) = (streams[0], streams[1], streams[2]);
        let mut created = PROCESS_INFORMATION::default();
        // SAFETY: every text ends in a zero, every pointer is to a live local, and the two handles
        // that the call returns are new.
        unsafe {
            checked(CreateProcessW(
                program.as_ptr(),
                line.as_mut_ptr(),
                null(),
                null(),
                1,
                self.flags | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                variables.as_ptr().cast(),
                directory.as_ptr(),
                (&raw const startup).cast(),
                &mut created,
            ))?;
            drop(owned(created.hThread));
            Ok((created.dwProcessId, owned(created.hProcess)?))
        }
    }
}

/// Starts the judge's own executable under `name`, at a low priority and with no tie to the
/// console or to the caller's pipes.
pub fn start_in_background(name: &str, argument: &str) -> io::Result<()> {
    let nothing = File::options().read(true).write(true).open("NUL")?;
    let spawn = Spawn {
        program: &std::env::current_exe()?,
        words: &[name.into(), argument.into()],
        environment: &[],
        // A process's current folder cannot be deleted or renamed.
        directory: &std::env::temp_dir(),
        streams: [nothing.as_handle(); 3],
        job: None,
        flags: CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW | BELOW_NORMAL_PRIORITY_CLASS,
    };
    spawn.start().map(drop)
}

fn inheritable(handle: &BorrowedHandle) -> io::Result<OwnedHandle> {
    let (copy, flag) = (handle.try_clone_to_owned()?, HANDLE_FLAG_INHERIT);
    // SAFETY: the handle is open.
    checked(unsafe { SetHandleInformation(copy.as_raw_handle(), flag, flag) }).map(|()| copy)
}

/// Names ignore case, and Windows wants them sorted.
fn environment_block(added: &[OsString]) -> io::Result<Vec<u16>> {
    let inherited = environment::for_programs().into_iter();
    let inherited = inherited.map(|(name, value)| [name, value].join(OsStr::new("=")));
    let mut entries = BTreeMap::new();
    for entry in inherited.chain(added.iter().cloned()) {
        // The name under which a drive's current folder is kept starts with `=`.
        let units = entry.encode_wide().enumerate();
        let name = units.take_while(|&(index, unit)| index == 0 || unit != u16::from(b'='));
        let name = OsString::from_wide(&Vec::from_iter(name.map(|(_, unit)| unit)));
        entries.insert(name.to_ascii_uppercase(), wide(entry)?);
    }
    Ok(entries.into_values().flatten().chain([0, 0]).collect())
}

/// An attribute list, which points into the lists of handles that it was made from.
struct Attributes<'a> {
    memory: Vec<usize>,
    lists: std::marker::PhantomData<&'a [HANDLE]>,
}

impl<'a> Attributes<'a> {
    /// An empty list of handles is left out.
    fn new(lists: &[(u32, &'a [HANDLE])]) -> io::Result<Self> {
        let (count, mut size) = (lists.len() as u32, 0);
        // SAFETY: the first call only sets `size`, and the second gets that much memory. The
        // handles outlive the result.
        unsafe {
            InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size);
            let mut memory = vec![0_usize; size.div_ceil(size_of::<usize>())];
            let list = memory.as_mut_ptr().cast();
            checked(InitializeProcThreadAttributeList(list, count, 0, &mut size))?;
            let attributes = Self { memory, lists: std::marker::PhantomData };
            for &(key, handles) in lists.iter().filter(|(_, handles)| !handles.is_empty()) {
                let (key, value, size) =
                    (key as usize, handles.as_ptr().cast(), size_of_val(handles));
                checked(UpdateProcThreadAttribute(list, 0, key, value, size, null_mut(), null()))?;
            }
            Ok(attributes)
        }
    }

    fn pointer(&mut self) -> *mut std::ffi::c_void {
        self.memory.as_mut_ptr().cast()
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialized, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.pointer()) };
    }
}
