/** Reads a Sifter playbook, and runs it as a graph of plans. */
package dev.remold.playbook;
