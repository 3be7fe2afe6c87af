/** A user's name on one line, in its own direction. */
export const Name = ({ children }: { children: string }) => <bdi class="name">{children}</bdi>;
