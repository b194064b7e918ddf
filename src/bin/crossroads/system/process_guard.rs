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
    pub struct ProcessGuard {
        shell: Option<Child>,
    }

    /// Asks `Command::process_group` for a new group, which the process then leads.
    const NEW_GROUP: i32 = 0;

    impl ProcessGuard {
        /// Starts `command`, and returns the child with its guard.
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let guard = Self { shell: spawn_shell()? };
            let group = match &guard.shell {
                Some(shell) => shell.id().cast_signed(),
                None => NEW_GROUP,
            };
            let child = command.process_group(group).spawn()?;
            Ok((child, guard))
        }
    }

    /// Starts the guarding shell, or returns `None` on a system that has no shell.
    fn spawn_shell() -> io::Result<Option<Child>> {
        let mut shell = Command::new("/bin/sh");
        // `read` returns when the input closes, and `kill 0` signals the shell's whole process group.
        shell.args(["-c", "read line; kill -s KILL 0"]);
        shell.process_group(NEW_GROUP);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        match shell.spawn() {
            Ok(shell) => Ok(Some(shell)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    impl Drop for ProcessGuard {
        fn drop(&mut self) {
            if let Some(shell) = &mut self.shell {
                // `wait` first closes the shell's input, which makes the shell kill the group.
                let _ = shell.wait();
            }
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
        /// Starts `command`, and returns the child with its guard.
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // This fails for a child that has already ended, and the first read from it will give a better message.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Self { _job: job }))
        }
    }
}
