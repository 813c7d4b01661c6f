/** A cmdlet's parameters, separated by spaces. In `Path|LiteralPath`, the later names count as the first. */
export interface CmdletSyntax {
  /** In order. Each may be given by name too. */
  readonly positional?: string;
  readonly valued?: string;
  readonly switches?: string;
}

export const COMMON_PARAMETERS: CmdletSyntax = {
  valued:
    'ErrorAction|ea ErrorVariable|ev WarningAction|wa WarningVariable|wv InformationAction|infa ' +
    'InformationVariable|iv OutVariable|ov OutBuffer|ob PipelineVariable|pv ProgressAction|proga',
  switches: 'WhatIf|wi Confirm|cf Verbose|vb Debug|db',
};

const PATH = 'Path|LiteralPath|PSPath|LP';
const FILE_PATH = `${PATH}|FilePath`;
const FILTERS = 'Filter Include Exclude Credential Stream';
const WRITES_CONTENT: CmdletSyntax = {
  positional: `${PATH} Value`,
  valued: `Encoding ${FILTERS}`,
  switches: 'Force NoNewline PassThru AsByteStream',
};
const TRANSFERS: CmdletSyntax = {
  positional: `${PATH} Destination`,
  valued: FILTERS,
  switches: 'Force Recurse PassThru Container',
};
const REQUESTS: CmdletSyntax = {
  positional: 'Uri',
  valued: 'OutFile InFile Method Headers Body ContentType TimeoutSec UserAgent',
};
const ENTERS: CmdletSyntax = { positional: PATH, valued: 'StackName', switches: 'PassThru' };

/** By `programName`. */
export const CMDLETS: ReadonlyMap<string, CmdletSyntax> = new Map(
  Object.entries({
    'add-content': WRITES_CONTENT,
    'clear-content': { positional: PATH, valued: FILTERS, switches: 'Force' },
    'compress-archive': { positional: `${PATH} DestinationPath`, valued: 'CompressionLevel', switches: 'Force Update' },
    'copy-item': TRANSFERS,
    'expand-archive': { positional: `${PATH} DestinationPath`, switches: 'Force PassThru' },
    'export-csv': {
      positional: `${PATH} Delimiter`,
      valued: 'InputObject Encoding QuoteFields UseQuotes',
      switches: 'Append Force NoClobber NoTypeInformation',
    },
    'get-childitem': {
      positional: `${PATH} Filter`,
      valued: 'Include Exclude Depth Attributes',
      switches: 'Recurse Force Name Directory File Hidden',
    },
    'get-content': {
      positional: PATH,
      valued: `TotalCount|First|Head Tail|Last ReadCount Delimiter Encoding ${FILTERS}`,
      switches: 'Raw Wait Force AsByteStream',
    },
    'invoke-restmethod': REQUESTS,
    'invoke-webrequest': REQUESTS,
    'move-item': TRANSFERS,
    'new-item': { positional: 'Path', valued: 'Name ItemType|Type Value|Target Credential', switches: 'Force' },
    'out-file': {
      positional: `${FILE_PATH} Encoding`,
      valued: 'InputObject Width',
      switches: 'Append Force NoClobber NoNewline',
    },
    'push-location': ENTERS,
    'remove-item': { positional: PATH, valued: FILTERS, switches: 'Force Recurse' },
    'rename-item': { positional: `${PATH} NewName`, switches: 'Force PassThru' },
    'select-object': {
      positional: 'Property',
      valued: 'First Last Skip SkipLast Index SkipIndex ExpandProperty ExcludeProperty InputObject',
      switches: 'Unique Wait CaseInsensitive',
    },
    'select-string': {
      positional: `Pattern ${PATH}`,
      valued: 'Context InputObject Include Exclude Encoding Culture',
      switches: 'NotMatch SimpleMatch CaseSensitive AllMatches Quiet List Raw NoEmphasis',
    },
    'set-content': WRITES_CONTENT,
    'set-location': ENTERS,
    'start-process': {
      positional: 'FilePath ArgumentList|Args',
      valued: 'WorkingDirectory Verb WindowStyle RedirectStandardInput RedirectStandardOutput RedirectStandardError',
      switches: 'Wait NoNewWindow PassThru',
    },
    'stop-process': { positional: 'Id', valued: 'Name|ProcessName InputObject', switches: 'Force PassThru' },
    'tee-object': { positional: FILE_PATH, valued: 'Variable InputObject Encoding', switches: 'Append' },
  }),
);
