import { render } from 'preact';
import { App } from './app';
import { connectToEditor } from './host/editor-host';
import { ReportPage } from './report/report-page';
import './styles/index.css';

render('acquireVsCodeApi' in globalThis ? <App host={connectToEditor()} /> : <ReportPage />, document.body);
