/** The steps of Sifter's playbooks, as step types that a collection's rules can name too. */
@NullMarked
package dev.remold.step.sifter;

import org.jspecify.annotations.NullMarked;
