//! Ties a child, and whatever it starts, to this process: they die when the guard is dropped or we are killed.
//!
//! The child also leaves our process group, so that a Ctrl-C at the terminal does not look like its crash.

pub use system::ProcessGuard;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the child's process group, and kills the group when its input closes. The system closes
    /// that pipe however we end. Without a shell, only the child itself can be killed.
    pub struct ProcessGuard(Option<Child>);

    impl ProcessGuard {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
            let guard = match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Self(None),
                shell => Self(Some(shell?)),
            };
            let group = guard.0.as_ref().map_or(0, |shell| shell.id().cast_signed());
            Ok((command.process_group(group).spawn()?, guard))
        }
    }

    impl Drop for ProcessGuard {
        fn drop(&mut self) {
            // Waiting closes the shell's input first.
            let _ = self.0.as_mut().map(Child::wait);
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes the system kills when its last handle closes.
    pub struct ProcessGuard {
        _job: Job,
    }

    impl ProcessGuard {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // This fails for a child that has already ended, which the first read reports better.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Self { _job: job }))
        }
    }
}
