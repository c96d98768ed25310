package dev.remold.playbook;

import dev.remold.io.JsonInput;
import dev.remold.io.JsonOutput;
import dev.remold.io.Limits;
import dev.remold.spi.InputOutputException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CancellationException;

/** A running plugin. Records go to its standard input and come from its standard output, one on each line. */
final class Program implements Outlet, AutoCloseable {
    private final Command command;
    private final Limits limits;
    private final Process process;
    private final JsonOutput input;

    Program(Command command, Limits limits) {
        this.command = command;
        this.limits = limits;
        this.process = command.start();
        this.input = new JsonOutput(new StandardInput(), command.toString(), true, false, limits);
    }

    /** A program may end before its input does, as {@code head} does. Its exit code tells whether it meant to. */
    private final class StandardInput extends OutputStream {
        private boolean refused;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                if (!refused) {
                    process.getOutputStream().write(bytes, offset, length);
                }
            } catch (IOException e) {
                refused = true;
            }
        }
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public Part newPart() {
        return input.newPart();
    }

    @Override
    public void end() {
        try {
            process.getOutputStream().close();
        } catch (IOException refused) {
            // As for a write.
        }
    }

    /** What the program prints. It ends only when the program has ended well. */
    Opened output() {
        String name = "the output of " + command;
        InputStream checked = new FilterInputStream(process.getInputStream()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                if (count < 0) {
                    checkExit();
                }
                return count;
            }

            @Override
            public void close() {
                Program.this.close();
            }
        };
        return Opened.reading(checked, name, in -> JsonInput.lines(in, name, limits));
    }

    private void checkExit() {
        try {
            int code = process.waitFor();
            if (code != 0) {
                throw new InputOutputException(
                        command + " failed with exit code " + code, "see above for what it printed");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Ends the program and those that it started. Through its handle, as a blocked writer holds the pipe's lock. */
    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
