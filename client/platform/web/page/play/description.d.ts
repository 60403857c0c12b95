// What the page reads of app_describe. docs/client.md has every field.

export interface Description {
  page: string;
  texts: string[];
  buttons: Record<string, number[]>;
  message: string;
  link?: {
    is_open: boolean;
    has_failed: boolean;
    connections: number;
    close_code: number;
    hash_mismatches: number;
  };
  room?: string;
  game?: string;
  phase?: string;
  seat?: number;
  is_entrant?: boolean;
  [field: string]: any;
}
