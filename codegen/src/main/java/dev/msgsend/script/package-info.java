/**
 * A {@code javax.script} engine for any language. Implement
 * {@link dev.msgsend.script.ScriptLanguage}, and publish it through a
 * {@link dev.msgsend.script.GuestEngineFactory}. A module that uses this package must require
 * {@code java.scripting} itself.
 */
@NullMarked
package dev.msgsend.script;

import org.jspecify.annotations.NullMarked;
