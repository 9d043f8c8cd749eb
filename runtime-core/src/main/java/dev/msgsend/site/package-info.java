/**
 * Cases as method handles: {@link dev.msgsend.site.SendSite} is the {@code invokedynamic} site of
 * every kind of access.
 */
@NullMarked
package dev.msgsend.site;

import org.jspecify.annotations.NullMarked;
