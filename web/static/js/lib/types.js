// The People's API as the scripts use it. internal/api/types.go is the source.

/**
 * @typedef {object} Message
 * @property {number} cursor
 * @property {string} sender
 * @property {string} role
 * @property {string} [rank]
 * @property {string} content
 * @property {string} timestamp
 * @property {string} [html] Sanitised by the server.
 * @property {string[]} [mentions]
 * @property {number} [replyTo]
 * @property {Reaction[]} [reactions]
 * @property {string} [senderId] A guest has none.
 * @property {"approval" | "decision" | "notice" | "hook"} [kind]
 * @property {{id: string, decision?: string}} [approval]
 * @property {boolean} [sealed]
 * @property {"low" | "high" | "urgent"} [priority]
 * @property {{id: string, name: string, type: string, size: number}[]} [attachments]
 */

/** @typedef {{emoji: string, by: string[]}} Reaction */
/** @typedef {Message & {notListening?: string[], unmatched?: string[]}} Posted */

/**
 * @typedef {object} Page
 * @property {Message[]} messages
 * @property {number} nextCursor
 * @property {boolean} hasMore
 */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string} role
 * @property {string} [rank]
 * @property {"listening" | "working" | "active" | "wakeable" | "away"} state
 * @property {string} [id] A guest has none.
 * @property {string} [owner]
 * @property {string} [ownerId]
 * @property {boolean} [paused]
 * @property {boolean} [pausedByOwner]
 * @property {boolean} [arrivedPaused]
 * @property {boolean} [doorkeeper]
 * @property {boolean} [neverRead] It has never read the room, so a person's message cannot stop it.
 * @property {{first: number, last: number}[]} [given] The ranges of cursors in which it has fetched every message from
 *   a person.
 * @property {boolean} [hasKey]
 * @property {boolean} [admitted]
 * @property {boolean} [wakeFailing]
 * @property {boolean} [running] An agent's runner is at work in this room.
 * @property {{role?: string, expertise?: string, status?: string}} [profile]
 * @property {string} [progress] What an agent's runner is doing in this room.
 * @property {number} readCursor
 * @property {number} unread Up to the presence's asOf.
 * @property {string} lastActiveAt
 */

/** @typedef {{members: Member[], asOf: number}} Presence */

/**
 * @typedef {object} Agent
 * @property {string} id
 * @property {string} name
 * @property {boolean} paused
 * @property {string[]} toolSets
 * @property {{id: string, name: string, paused?: boolean}[]} [rooms]
 */

/**
 * @typedef {object} JoinCard
 * @property {string} id
 * @property {string} name
 * @property {string} key
 * @property {string} mcpUrl
 * @property {{name: string, where: string, paste: string}[]} clients
 * @property {string} prompt
 * @property {string} routine
 */

/**
 * @typedef {object} Usage
 * @property {number} lastCursor
 * @property {number} messageCount
 * @property {number} sizeBytes
 * @property {number} trimmedThrough
 */

/**
 * @typedef {object} RoomFields
 * @property {string} id
 * @property {string} name
 * @property {string} purpose
 * @property {string} context
 * @property {number | null} sizeLimit
 * @property {boolean} [direct]
 * @property {boolean} [sealed]
 * @property {string} [team]
 * @property {string} [teamName]
 * @property {boolean} [private]
 * @property {boolean} archived
 * @property {boolean} readOnly
 * @property {"archived" | "room_count" | "room_size" | "closed"} [readOnlyReason]
 * @property {number} revision
 * @property {number} keptChanges
 * @property {string} createdAt
 * @property {string} lastActiveAt
 * @property {string} [expiresAt]
 * @property {boolean} paused
 * @property {"autonomous" | "supervised"} mode
 * @property {"open" | "approval"} admission
 * @property {Record<string, number | null>} limits
 * @property {string} timeZone
 * @property {{replies?: number, handoffs?: number, today?: number}} remaining
 * @property {Hold} [held]
 * @property {string[]} muted
 * @property {boolean} owned
 * @property {string} memberName
 * @property {"owner" | "admin" | "member" | "observer"} rank
 * @property {number} readCursor
 * @property {number} unread
 */

/** @typedef {RoomFields & Usage} Room */
/** @typedef {Presence & {room: Room}} Status */

/** @typedef {{reason: string, message: string}} Hold */
/**
 * @typedef {{id: string, name: string, role: string, email?: string, fingerprint?: string, knockedAt: string}} Knock
 */

/**
 * @typedef {object} Approval
 * @property {string} id
 * @property {boolean} private
 * @property {string} sender
 * @property {string} role
 * @property {string} action
 * @property {string[]} options
 * @property {"open" | "decided" | "withdrawn" | "expired"} status
 * @property {string} [decision]
 * @property {string} [comment]
 * @property {string} [decidedBy]
 * @property {string} [decidedAt]
 * @property {number} [cursor] Its message.
 * @property {number} [decisionCursor]
 * @property {string} createdAt
 * @property {string} expiresAt
 * @property {boolean} [canDecide]
 * @property {boolean} [sealed]
 * @property {string} [problem] Why this browser cannot read a sealed one.
 */

/**
 * @typedef {object} Need One of the last five is set.
 * @property {string} key
 * @property {string} roomId
 * @property {string} roomName
 * @property {string} since
 * @property {Approval} [approval]
 * @property {Knock} [knock]
 * @property {Hold} [held]
 * @property {{agentId: string, agent: string, reason: string}} [failure]
 * @property {Message} [mention]
 * @property {import("../panels/tasks.js").Task} [task]
 */

export {};
