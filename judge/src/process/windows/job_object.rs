//! A job object: one program and every process that it starts.

use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, IsProcessInJob, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetSystemTimes, OpenProcess, WaitForSingleObject, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_SYNCHRONIZE,
};

use super::{checked, owned};
use crate::model::limits::Size;

/// More processes than these are ended, but not measured.
const MOST_LISTED: usize = 1024;
/// How long a process may take to end after it was told to.
const PATIENCE_MS: u32 = 5000;

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its array.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

pub struct JobObject {
    handle: OwnedHandle,
    /// The processes of the last sample. A handle keeps a process's figures after it has ended.
    members: HashMap<u32, OwnedHandle>,
}

impl JobObject {
    pub fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The job's memory limit is not used. It counts memory that is committed and never touched,
        // as most of a large static array is, and would turn MLE into RE.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is new, and the pointer is to a live local of the stated type and size.
        unsafe {
            let handle = owned(CreateJobObjectW(null(), null()))?;
            checked(SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ))?;
            Ok(Self { handle, members: HashMap::new() })
        }
    }

    /// Measures this process even if it ends before the first sample.
    pub fn follow(&mut self, id: u32, process: OwnedHandle) {
        self.members.insert(id, process);
    }

    /// The CPU time of all its processes, live or ended. `None` if the system counts nothing, as
    /// under Wine. A short run may have no time, because the clock ticks 64 times a second, but
    /// every run has page faults.
    pub fn cpu(&self) -> Option<Duration> {
        let mut counts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this class has that type.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut counts) }.ok()?;
        let ticks = (counts.TotalUserTime + counts.TotalKernelTime) as u64;
        (ticks > 0 || counts.TotalPageFaultCount > 0).then(|| duration(ticks))
    }

    /// The largest peak working set among the processes of this sample and the last one.
    pub fn memory(&mut self) -> Size {
        self.follow_new_processes();
        let mut largest = Size(0);
        self.members.retain(|_, process| {
            let is_running = !has_ended(process, 0);
            largest = largest.max(peak_working_set(process));
            is_running
        });
        largest
    }

    /// Ends every process, and waits until they have released their files.
    pub fn end(&mut self) {
        self.follow_new_processes();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        // The job's own count of active processes includes ended ones that somebody has a handle to.
        for process in self.members.values() {
            has_ended(process, PATIENCE_MS);
        }
    }

    fn follow_new_processes(&mut self) {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: this class has that layout. If the array is too short, the call fills it and fails.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        for id in list.ids.iter().take(list.listed as usize).map(|&id| id as u32) {
            if !self.members.contains_key(&id) {
                self.members.extend(self.open_member(id).map(|process| (id, process)));
            }
        }
    }

    /// `None` if the process has ended. Its id may then belong to a stranger.
    fn open_member(&self, id: u32) -> Option<OwnedHandle> {
        let (access, mut is_member) = (PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE, 0);
        // SAFETY: the handle is new, and the pointer is to a live local.
        unsafe {
            let process = owned(OpenProcess(access, 0, id)).ok()?;
            IsProcessInJob(process.as_raw_handle(), self.handle.as_raw_handle(), &mut is_member);
            (is_member != 0).then_some(process)
        }
    }

    /// # Safety
    /// `T` must have the layout of `class`.
    unsafe fn query<T>(&self, class: i32, answer: &mut T) -> io::Result<()> {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        checked(QueryInformationJobObject(job, class, (answer as *mut T).cast(), size, null_mut()))
    }
}

impl AsHandle for JobObject {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.handle.as_handle()
    }
}

pub fn has_ended(process: &OwnedHandle, within_ms: u32) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), within_ms) == WAIT_OBJECT_0 }
}

fn peak_working_set(process: &OwnedHandle) -> Size {
    let size = size_of::<PROCESS_MEMORY_COUNTERS>() as u32;
    let mut counters = PROCESS_MEMORY_COUNTERS { cb: size, ..Default::default() };
    // SAFETY: the handle is open, and the pointer is to a live local of the stated size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    Size(counters.PeakWorkingSetSize as u64)
}

/// How long the machine's cores have been idle since it started, added up.
pub fn idle_time() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the first pointer is to a live local, and the others may be null.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    duration(u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime))
}

/// Windows counts time in units of 100 ns.
fn duration(ticks: u64) -> Duration {
    Duration::from_micros(ticks / 10)
}
