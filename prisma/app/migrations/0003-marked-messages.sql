-- Few messages are pinned or waiting to be erased, so these stay small and cost an ordinary message nothing.
CREATE INDEX messages_pinned ON messages ("conversationId", depth) WHERE pinned;
CREATE INDEX messages_by_deletion ON messages ("deletionId") WHERE "deletionId" IS NOT NULL;
