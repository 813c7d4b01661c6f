/** The cmdlets that command lines often use, with their aliases as Windows has them. */
const ALIASES = {
  'Add-Content': 'ac',
  'Clear-Content': 'clc',
  'Compare-Object': 'compare diff',
  'Compress-Archive': '',
  'Copy-Item': 'copy cp cpi',
  'Expand-Archive': '',
  'Export-Csv': 'epcsv',
  'ForEach-Object': '% foreach',
  'Format-List': 'fl',
  'Format-Table': 'ft',
  'Get-ChildItem': 'dir gci ls',
  'Get-Command': 'gcm',
  'Get-Content': 'cat gc type',
  'Get-Item': 'gi',
  'Get-Location': 'gl pwd',
  'Get-Process': 'gps ps',
  'Group-Object': 'group',
  'Invoke-Command': 'icm',
  'Invoke-Expression': 'iex',
  'Invoke-Pester': '',
  'Invoke-RestMethod': 'irm',
  'Invoke-WebRequest': 'iwr',
  'Join-Path': '',
  'Measure-Object': 'measure',
  'Move-Item': 'mi move mv',
  'New-Item': 'ni',
  'Out-File': '',
  'Out-Host': 'oh',
  'Out-Null': '',
  'Out-String': '',
  'Pop-Location': 'popd',
  'Push-Location': 'pushd',
  'Remove-Item': 'del erase rd ri rm rmdir',
  'Rename-Item': 'ren rni',
  'Resolve-Path': 'rvpa',
  'Select-Object': 'select',
  'Select-String': 'sls',
  'Set-Content': '',
  'Set-Location': 'cd chdir sl',
  'Sort-Object': 'sort',
  'Start-Process': 'saps start',
  'Start-Sleep': 'sleep',
  'Stop-Process': 'kill spps',
  'Tee-Object': 'tee',
  'Test-Path': '',
  'Where-Object': '? where',
  'Write-Host': '',
  'Write-Output': 'echo write',
  mkdir: 'md',
};

const CMDLETS: ReadonlyMap<string, string> = new Map(
  Object.entries(ALIASES).flatMap(([cmdlet, aliases]) =>
    `${cmdlet} ${aliases}`
      .trim()
      .split(' ')
      .map((name) => [name.toLowerCase(), cmdlet] as const),
  ),
);

/** `Set-Location` for `cd` and for `set-location`. */
export function cmdletNamed(name: string): string | undefined {
  return CMDLETS.get(name.toLowerCase());
}
