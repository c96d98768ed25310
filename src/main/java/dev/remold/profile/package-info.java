/** Describes a dump path by path, and drafts the rules that settle its conflicts. */
package dev.remold.profile;
