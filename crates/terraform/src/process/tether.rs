//! Makes a provider die with us even if we are killed. Left alone it outlives its parent and its connection.

use std::io;

#[cfg(target_os = "linux")]
pub use death_signal::Tether;
#[cfg(windows)]
pub use job::Tether;
use tokio::process::{Child, Command};
#[cfg(all(unix, not(target_os = "linux")))]
pub use watchdog::Tether;

#[cfg(target_os = "linux")]
mod death_signal {
    use super::{Child, Command, io};

    /// The kernel kills the child when the thread that started it ends.
    pub struct Tether;

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let parent = std::process::id();
            // SAFETY: between fork and exec the closure only makes system calls, and allocates nothing.
            unsafe {
                command.pre_exec(move || {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                    let too_late = std::os::unix::process::parent_id() != parent;
                    if too_late { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
                });
            }
            Ok((command.spawn()?, Self))
        }
    }
}

#[cfg(all(unix, any(test, not(target_os = "linux"))))]
mod watchdog {
    use std::process::Stdio;

    use super::{Child, Command, io};

    /// A shell that kills the child when a pipe from us closes. Dropping this dismisses it, which must
    /// happen once the child has ended, before its process ID can be used again.
    pub struct Tether(std::process::Child);

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.spawn()?;
            let shell = std::process::Command::new("/bin/sh")
                .args(["-c", "trap '' INT TERM HUP; read -r _; kill -KILL \"$0\""])
                .arg(child.id().ok_or(io::ErrorKind::NotFound)?.to_string())
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            Ok((child, Self(shell)))
        }
    }

    impl Drop for Tether {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }

    #[cfg(test)]
    #[tokio::test]
    async fn the_child_is_killed_when_our_end_of_the_pipe_closes() {
        use std::os::unix::process::ExitStatusExt;

        let (mut child, mut tether) = Tether::spawn(Command::new("/bin/sh").args(["-c", "exec sleep 60"])).unwrap();
        drop(tether.0.stdin.take());
        assert_eq!(child.wait().await.unwrap().signal(), Some(libc::SIGKILL));
    }
}

#[cfg(windows)]
mod job {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::ptr;

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    };

    use super::{Child, Command, io};

    /// Windows kills a job's processes when its last handle closes.
    pub struct Tether {
        _job: OwnedHandle,
    }

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.spawn()?;
            let process = child.raw_handle().ok_or(io::ErrorKind::NotFound)?;
            // SAFETY: both handles are open during the calls, and all zeros is a valid value of `limits`,
            // which is passed with its own size.
            unsafe {
                let job = CreateJobObjectW(ptr::null(), ptr::null());
                if job.is_null() {
                    return Err(io::Error::last_os_error());
                }
                let job = OwnedHandle::from_raw_handle(job);
                let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = std::mem::zeroed();
                limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
                let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
                if SetInformationJobObject(job.as_raw_handle(), class, ptr::from_ref(&limits).cast(), size) == 0
                    || AssignProcessToJobObject(job.as_raw_handle(), process) == 0
                {
                    return Err(io::Error::last_os_error());
                }
                Ok((child, Self { _job: job }))
            }
        }
    }
}
